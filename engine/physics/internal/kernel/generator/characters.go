package main

// Contacts between bodies that do not rotate are solved in three dimensions, and
// in units of relative motion: FractionA of each correction goes to A and the rest
// to B. The velocities are solved first, and then the displacements.
func describeCharacterKernels() []*kernel {
	batch := &batchType{name: "CharacterBatch", doc: "holds eight contact constraints between bodies that do not rotate."}
	describe := func(name, doc string, state array, computeChange func(k *kernel, closing value) value) *kernel {
		k := &kernel{name: name, doc: doc, batch: batch}
		ax, ay, az, _ := k.gather(state, "BodyA", 0)
		bx, by, bz, _ := k.gather(state, "BodyB", 0)
		nx, ny, nz := k.load("NormalX"), k.load("NormalY"), k.load("NormalZ")
		change := computeChange(k, bx.sub(ax).mul(nx).add(by.sub(ay).mul(ny)).add(bz.sub(az).mul(nz)))
		changeA := change.mul(k.load("FractionA"))
		changeB := changeA.sub(change)
		k.scatter(state, "BodyA", 0, ax.add(nx.mul(changeA)), ay.add(ny.mul(changeA)), az.add(nz.mul(changeA)))
		k.scatter(state, "BodyB", 0, bx.add(nx.mul(changeB)), by.add(ny.mul(changeB)), bz.add(nz.mul(changeB)))
		return k
	}
	return []*kernel{
		describe("WarmStartCharacters", "applies the initial impulses.", velocities, func(k *kernel, _ value) value {
			return k.load("Impulse")
		}),
		describe("SolveCharacterVelocities", "keeps each pair from closing faster than AllowedSpeed.", velocities, func(k *kernel, closing value) value {
			accumulated := k.load("Impulse")
			total := accumulated.sub(k.load("AllowedSpeed")).add(closing).max(k.constant(0))
			change := total.sub(accumulated)
			k.store("Impulse", total)
			return change
		}),
		describe("IntegrateCharacterImpulses", "applies the displacement that each impulse makes over its Duration.", displacements, func(k *kernel, _ value) value {
			return k.load("Impulse").mul(k.load("Duration"))
		}),
		describe("SolveCharacterPositions", "removes the fraction Stiffness of each overlap.", displacements, func(k *kernel, closing value) value {
			return closing.sub(k.load("Separation")).max(k.constant(0)).mul(k.load("Stiffness"))
		}),
	}
}
