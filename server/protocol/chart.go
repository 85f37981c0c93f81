package protocol

// ChartsRequest is answered by Charts. The link's `by`, `scale` and `focus` say what they show.
// Their colours are the light theme's, which the page swaps for those of the dark one.
type ChartsRequest struct {
	Link string `json:"link"`
	// TypeSize is the size of the labels, in CSS pixels.
	TypeSize uint8 `json:"typeSize,omitempty"`
}

// Charts begins with the convergence of all runs. The rest are of the run in focus.
type Charts struct {
	Charts []Chart `json:"charts"`
}

// Chart is one chart.
type Chart struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	Note  string `json:"note,omitempty"`
	// Option is for ECharts.
	Option map[string]any `json:"option"`
	// Key names the curves. The page sets it as text, which can wrap.
	Key []ChartKeyEntry `json:"key,omitempty"`
}

// ChartKeyEntry is a curve's name and stroke.
type ChartKeyEntry struct {
	Name   string `json:"name"`
	Stroke Stroke `json:"stroke"`
}

// Stroke is the look of a curve, in the words of ECharts.
type Stroke struct {
	Color   string  `json:"color"`
	Width   float32 `json:"width"`
	Type    string  `json:"type"`
	Opacity float32 `json:"opacity"`
}
