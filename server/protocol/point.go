package protocol

// PointRequest asks about the surface at the point under the pointer. It is answered by a Point.
type PointRequest struct {
	Link string `json:"link"`
	W    Vec    `json:"w"`
	// Step matters only when the surface drifts.
	Step float64 `json:"step,omitempty"`
}

// Point gives the place, the cost and the gradient, each as a few words for the reader.
type Point struct {
	Readings []string `json:"readings"`
}

func (PointRequest) MessageType() string { return "point" }
func (Point) MessageType() string        { return "point" }
