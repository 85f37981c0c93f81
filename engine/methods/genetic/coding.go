package genetic

import (
	"math"
	"math/rand/v2"

	"zigzag/surfaces/base/param"
)

// genome holds the genes of x, then those of y, in its lowest bits.
type genome uint64

// coding says how a genome stands for a place, given as shares of the way across the domain.
// Real genes are kept as 32-bit fractions, which only blend and step and are never cut.
type coding struct {
	bits       int // for each coordinate
	gray, real bool
	// onCurve says that there are no genes of y.
	onCurve bool
}

func codingOf(v param.Values) coding {
	if v.Choice("coding") == "real" {
		return coding{bits: 32, real: true}
	}
	return coding{bits: v.Int("bits"), gray: v.Choice("coding") == "gray"}
}

// length is the number of bits in a genome.
func (c coding) length() int { return c.coordinates() * c.bits }

func (c coding) coordinates() int {
	if c.onCurve {
		return 1
	}
	return 2
}

// top is the largest whole number that one coordinate's genes can stand for.
func (c coding) top() uint64 { return 1<<c.bits - 1 }

// halves parts a genome into the genes of x and of y.
func (c coding) halves(g genome) [2]uint64 {
	if c.onCurve {
		return [2]uint64{uint64(g)}
	}
	return [2]uint64{uint64(g) >> c.bits, uint64(g) & c.top()}
}

// number reads one coordinate's genes as a whole number.
func (c coding) number(genes uint64) uint64 {
	for shift := 1; c.gray && shift < c.bits; shift *= 2 {
		genes ^= genes >> shift
	}
	return genes
}

func (c coding) shares(g genome) (u, v float64) {
	halves, top := c.halves(g), float64(c.top())
	return float64(c.number(halves[0])) / top, float64(c.number(halves[1])) / top
}

// encode returns the genome nearest to a place. Beyond the domain, that is one on its edge.
func (c coding) encode(u, v float64) (g genome) {
	for _, share := range []float64{u, v}[:c.coordinates()] {
		number := uint64(math.Round(min(max(share, 0), 1) * float64(c.top())))
		if c.gray {
			number ^= number >> 1
		}
		g = g<<c.bits | genome(number)
	}
	return g
}

// random returns a random genome, each as likely as any other. Every coding makes the same
// draws, so all start from the same places.
func (c coding) random(source *rand.Rand) genome {
	share := func() float64 { return float64(source.Uint64()>>(64-c.bits)) / float64(c.top()) }
	return c.encode(share(), share())
}

// tail selects the bits after a cut, which is counted from the left.
func (c coding) tail(cut int) genome { return 1<<(c.length()-cut) - 1 }

// bit selects the bit at a position, which is counted from the left, from 0.
func (c coding) bit(position int) genome { return 1 << (c.length() - 1 - position) }

const (
	// blendAlpha is how far beyond its parents a blend may fall, as a share of their distance (BLX-α).
	blendAlpha = 0.5
	// mutationSigma is the standard deviation of a real gene's mutation, as a share of the domain.
	mutationSigma = 0.1
)

// blend returns the genome that lies the shares t of the way from a to b, along each axis.
func (c coding) blend(a, b genome, t [2]float64) genome {
	au, av := c.shares(a)
	bu, bv := c.shares(b)
	return c.encode(reflectShare(au+t[0]*(bu-au)), reflectShare(av+t[1]*(bv-av)))
}

// step moves one real gene by z standard deviations.
func (c coding) step(g genome, gene int, z float64) genome {
	var at [2]float64
	at[0], at[1] = c.shares(g)
	at[gene] = reflectShare(at[gene] + mutationSigma*z)
	return c.encode(at[0], at[1])
}

// reflectShare reflects a share that has left the domain back into it.
func reflectShare(share float64) float64 { return math.Abs(share - 2*math.Round(share/2)) }
