package mapview

import "zigzag/engine/maps"

// Picture goes with a PNG that has a pixel for each cell. web/src/maps/wire.ts describes its fields.
type Picture struct {
	Type     string       `json:"type"`
	Kind     maps.Kind    `json:"kind"`
	X        *Axis        `json:"x,omitempty"`
	Y        *Axis        `json:"y,omitempty"`
	Show     maps.Measure `json:"show,omitempty"`
	Measures []Measure    `json:"measures,omitempty"`
	Key      []KeyEntry   `json:"key"`
	Legend   *Legend      `json:"legend,omitempty"`
	Chart    Chart        `json:"chart,omitempty"`
	Margins  [4]int       `json:"margins"`
	Ticks    []Tick       `json:"ticks,omitempty"`
	Ends     []*End       `json:"ends,omitempty"`
	Note     string       `json:"note,omitempty"`
	Made     int          `json:"made"`
	Total    int          `json:"total"`
}

// Progress says how many runs are made.
type Progress struct {
	Type  string `json:"type"`
	Made  int    `json:"made"`
	Total int    `json:"total"`
}

// Axis says what the columns or the rows of a picture ran with.
type Axis struct {
	Key string `json:"key"`
	// Min and Max are as the link gives them; Edges are those of the picture.
	Min    float64    `json:"min"`
	Max    float64    `json:"max"`
	Edges  [2]float64 `json:"edges"`
	Log    bool       `json:"log"`
	Values []string   `json:"values"`
}

// Measure is something that a sweep can show.
type Measure struct {
	ID    string `json:"id"`
	Label string `json:"label"`
}

// KeyEntry is one kind of cell, and its share of the picture.
type KeyEntry struct {
	Colours []string `json:"colours"`
	Label   string   `json:"label"`
	Share   float64  `json:"share"`
}

// Legend explains the shading.
type Legend struct {
	Colours []string `json:"colours"`
	Label   string   `json:"label"`
	Low     string   `json:"low"`
	High    string   `json:"high"`
}

// Tick is a value from theory, a share of the way across the picture.
type Tick struct {
	Share float64 `json:"share"`
	Label string  `json:"label"`
}

// End is where one seed's run ended.
type End struct {
	W     [2]float32 `json:"w"`
	Found bool       `json:"found"`
}
