package main

import "slices"

// An operation is the kind of one node of a kernel.
type operation int

const (
	opConstant  operation = iota
	opUniform             // a field of Uniforms, the same in every lane
	opLoad                // a field of the batch
	opGather              // four floats of the record that each lane indexes
	opComponent           // one of the four results of an opGather
	opAdd
	opSubtract
	opMultiply
	opDivide
	opMin
	opMax
	opSquareRoot
	opAbsolute
	opNegate
	opLess
	opSelect
	opStore
	opScatter
)

// A node is one operation on eight lanes. Nodes are in execution order.
type node struct {
	kernel    *kernel
	id        int
	operation operation
	inputs    []value
	constant  float32
	name      string // the field of an opUniform, opLoad or opStore
	address   address
	results   [4]value // of an opGather
}

// A value is the result of a node: a float32 per lane, or a mask for opLess.
type value = *node

// A batchType is a struct of eight-lane fields. Kernels add fields as they use them.
type batchType struct {
	name, doc string
	indices   []string // the [8]int32 fields
	floats    []string // the [8]float32 fields
}

const (
	laneCount  = 8
	fieldBytes = 4 * laneCount
	rowBytes   = 16
)

func (t *batchType) getSize() int { return fieldBytes * (len(t.indices) + len(t.floats)) }

func (t *batchType) getOffset(field string) int {
	return fieldBytes * slices.Index(slices.Concat(t.indices, t.floats), field)
}

// An array is a kernel parameter that points to records of rowCount rows.
type array struct {
	name     string
	rowCount int
}

// An address is one row of the record that an index field of the batch selects.
type address struct {
	array array
	index string
	row   int
}

// A kernel is straight-line arithmetic that is applied to each lane of each batch.
type kernel struct {
	name, doc string
	batch     *batchType
	arrays    []array
	nodes     []value
}

// uniforms lists the fields of the Uniforms struct in order of first use.
var uniforms []string

func appendUnique[T comparable](list *[]T, item T) {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}

func (k *kernel) addNode(n node) value {
	n.kernel, n.id = k, len(k.nodes)
	k.nodes = append(k.nodes, &n)
	return &n
}

func (k *kernel) constant(x float32) value {
	return k.addNode(node{operation: opConstant, constant: x})
}

func (k *kernel) uniform(name string) value {
	appendUnique(&uniforms, name)
	return k.addNode(node{operation: opUniform, name: name})
}

// load reads a field of the batch. The read may be deferred to each use, so a
// loaded value must not be used after a store to its field; eliminateDeadNodes
// checks that.
func (k *kernel) load(field string) value {
	appendUnique(&k.batch.floats, field)
	return k.addNode(node{operation: opLoad, name: field})
}

func (k *kernel) store(field string, x value) {
	appendUnique(&k.batch.floats, field)
	k.addNode(node{operation: opStore, name: field, inputs: []value{x}})
}

func (k *kernel) loadVector(field string) vector {
	return vector{k.load(field + "X"), k.load(field + "Y")}
}

func (k *kernel) storeVector(field string, v vector) {
	k.store(field+"X", v.x)
	k.store(field+"Y", v.y)
}

func (k *kernel) declareAddress(from array, index string, row int) address {
	appendUnique(&k.arrays, from)
	appendUnique(&k.batch.indices, index)
	return address{from, index, row}
}

// gather reads one row of the record that the index field selects in each lane.
func (k *kernel) gather(from array, index string, row int) (x, y, z, w value) {
	n := k.addNode(node{operation: opGather, address: k.declareAddress(from, index, row)})
	for i := range n.results {
		n.results[i] = k.addNode(node{operation: opComponent, inputs: []value{n}})
	}
	return n.results[0], n.results[1], n.results[2], n.results[3]
}

// scatter is the inverse of gather. With three components it repeats the third.
func (k *kernel) scatter(to array, index string, row int, components ...value) {
	k.addNode(node{operation: opScatter, address: k.declareAddress(to, index, row), inputs: components})
}

// eliminateDeadNodes removes the nodes on which no store or scatter depends.
func (k *kernel) eliminateDeadNodes() {
	live := map[value]bool{}
	for _, n := range slices.Backward(k.nodes) {
		if live[n] = live[n] || n.operation == opStore || n.operation == opScatter; live[n] {
			for _, input := range n.inputs {
				live[input] = true
			}
		}
	}
	k.nodes = slices.DeleteFunc(k.nodes, func(n value) bool { return !live[n] })
	lastStore := map[string]int{}
	for id, n := range k.nodes {
		n.id = id
		for _, input := range n.inputs {
			if input.operation == opLoad && lastStore[input.name] > input.id {
				panic(k.name + " uses a load of " + input.name + " after a store to it")
			}
		}
		if n.operation == opStore {
			lastStore[n.name] = id
		}
		for i, result := range n.results {
			if !live[result] {
				n.results[i] = nil
			}
		}
	}
}

func apply(op operation, inputs ...value) value {
	return inputs[0].kernel.addNode(node{operation: op, inputs: inputs})
}

func (x *node) add(y value) value  { return apply(opAdd, x, y) }
func (x *node) sub(y value) value  { return apply(opSubtract, x, y) }
func (x *node) mul(y value) value  { return apply(opMultiply, x, y) }
func (x *node) div(y value) value  { return apply(opDivide, x, y) }
func (x *node) less(y value) value { return apply(opLess, x, y) }
func (x *node) sqrt() value        { return apply(opSquareRoot, x) }
func (x *node) abs() value         { return apply(opAbsolute, x) }
func (x *node) neg() value         { return apply(opNegate, x) }

// min and max return y unless the comparison holds, as the x86 instructions do.
func (x *node) min(y value) value { return apply(opMin, x, y) }
func (x *node) max(y value) value { return apply(opMax, x, y) }

func (x *node) clamp(lower, upper value) value { return x.max(lower).min(upper) }
func (x *node) scale(factor float32) value     { return x.mul(x.kernel.constant(factor)) }
func (x *node) isNegative() value              { return x.less(x.kernel.constant(0)) }
func (x *node) isPositive() value              { return x.kernel.constant(0).less(x) }

// invertOrZero returns 1/x where x is positive, and 0 elsewhere.
func (x *node) invertOrZero() value {
	return choose(x.isPositive(), x.kernel.constant(1).div(x), x.kernel.constant(0))
}

func choose(mask, whenSet, whenClear value) value { return apply(opSelect, mask, whenSet, whenClear) }

// A vector is a 2D vector per lane. A rotation is the vector (cos, sin).
type vector struct{ x, y value }

func (v vector) add(w vector) vector  { return vector{v.x.add(w.x), v.y.add(w.y)} }
func (v vector) sub(w vector) vector  { return vector{v.x.sub(w.x), v.y.sub(w.y)} }
func (v vector) scale(s value) vector { return vector{v.x.mul(s), v.y.mul(s)} }
func (v vector) perp() vector         { return vector{v.y.neg(), v.x} }
func (v vector) dot(w vector) value   { return v.x.mul(w.x).add(v.y.mul(w.y)) }
func (v vector) cross(w vector) value { return v.x.mul(w.y).sub(v.y.mul(w.x)) }

func (v vector) rotate(by vector) vector {
	return vector{v.x.mul(by.x).sub(v.y.mul(by.y)), v.x.mul(by.y).add(v.y.mul(by.x))}
}

func (v vector) unrotate(by vector) vector { return vector{by.dot(v), by.cross(v)} }

func chooseVector(mask value, whenSet, whenClear vector) vector {
	return vector{choose(mask, whenSet.x, whenClear.x), choose(mask, whenSet.y, whenClear.y)}
}
