package pages

const (
	elementSize = 16
	bucketFlag  = 0x01
)

// node is a branch or a leaf: a header, a table of elements, and then their keys and values with no gaps.
type node struct {
	data  []byte
	leaf  bool
	count int
}

// element is a key with a value in a leaf, or with a child in a branch. The offsets are into the node, and unchecked.
type element struct {
	flags           uint32
	key, value, end uint64
	child           uint64
}

func (n *node) element(i int) (e element) {
	at := uint64(headerSize + i*elementSize)
	b := n.data[at:][:elementSize]
	if n.leaf {
		e.flags, b = order.Uint32(b), b[4:]
	}
	e.key = at + uint64(order.Uint32(b))
	e.value = e.key + uint64(order.Uint32(b[4:]))
	e.end = e.value
	if n.leaf {
		e.end += uint64(order.Uint32(b[8:]))
	} else {
		e.child = order.Uint64(b[8:])
	}
	return e
}

// key is nil if the element is out of bounds.
func (n *node) key(i int) []byte {
	if i >= n.count {
		return nil
	}
	if e := n.element(i); e.key < e.value && e.end <= uint64(len(n.data)) {
		return n.data[e.key:e.value]
	}
	return nil
}

// room is the most elements that there can be, as bbolt splits a node long before its table fills a page.
func (n *node) room() int { return (len(n.data) - headerSize) / elementSize }

// tiles reports whether a number of elements lie as bbolt lays them out, and where they end.
func (n *node) tiles(count int) (end uint64, ok bool) {
	if count > n.room() {
		return 0, false
	}
	end = uint64(headerSize + count*elementSize)
	for i := range count {
		e := n.element(i)
		if e.key != end || e.value == e.key {
			return 0, false
		}
		end = e.end
	}
	return end, count > 0 || n.leaf && (n.room() == 0 || n.element(0).key == headerSize)
}

// parse reads a node's first page. The table implies all that the header says, so a damaged header is both
// noticed and done without. The size is 0 if the table is damaged.
func parse(data []byte, id uint64) (n node, size uint64, problem string) {
	h := readHeader(data)
	n = node{data: data, leaf: h.flags == leafPage, count: int(h.count)}
	if h.id != id {
		problem = "has the wrong number"
	}
	typed := h.flags == leafPage || h.flags == branchPage
	if !typed {
		problem = "has the wrong type"
		n.leaf = n.room() == 0 || order.Uint32(data[headerSize:]) <= bucketFlag
	}
	size, ok := n.tiles(n.count)
	if ok {
		return n, size, problem
	}
	if n.room() > 0 {
		implied := int((n.element(0).key - headerSize) / elementSize)
		if size, ok = n.tiles(implied); ok {
			n.count = implied
			return n, size, "has the wrong count"
		}
	}
	if problem != "" || n.count > n.room() { // too much is wrong for it to be a node
		n.count = 0
	}
	return n, 0, "has a damaged table"
}
