//go:build !amd64

package engine

// output runs the network with one phase's output weights.
func (n *kazanNetwork) output(f *kazanFeatures, outputs *[kazanHidden]int16) int32 {
	return n.plainOutput(f, outputs)
}
