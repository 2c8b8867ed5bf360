package engine

// output runs the network with one phase's output weights.
func (n *kazanNetwork) output(f *kazanFeatures, outputs *[kazanHidden]int16) int32 {
	if hasAVX2 {
		return kazanOutputAVX2(&n.Inputs, f, outputs)
	}
	return n.plainOutput(f, outputs)
}

//go:noescape
func kazanOutputAVX2(inputs *[kazanInputs][kazanCounts]kazanLayer, f *kazanFeatures, outputs *[kazanHidden]int16) int32
