package surfaces

import "zigzag/surfaces/samples"

// Samples is the data behind a cost.
type Samples = samples.Set

// Constants of package samples.
const (
	MaxSamples   = samples.MaxRows
	LinearModel  = samples.LinearModel
	NeuronModel  = samples.NeuronModel
	MixtureModel = samples.MixtureModel
	MedianModel  = samples.MedianModel
)

// Functions of package samples.
var (
	Input            = samples.Input
	Responsibilities = samples.Responsibilities
)
