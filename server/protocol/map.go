package protocol

import "zigzag/engine/maps"

// MapRequest is answered by MapProgress and ever better MapPictures.
type MapRequest struct {
	Link string `json:"link"`
	// Box is what a map of basins covers, and Width and Height are its size in pixels.
	Box    Box     `json:"box"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`
	Dark   bool    `json:"dark"`
}

// MapProgress says how many of a map's runs are made.
type MapProgress struct {
	Made  int `json:"made"`
	Total int `json:"total"`
}

// MapPicture is a map. Its payload is a PNG with a pixel for each run, in which y grows upwards,
// and seeds are in reading order from 1.
type MapPicture struct {
	Kind maps.Kind `json:"kind"`
	X    *MapAxis  `json:"x,omitempty"`
	Y    *MapAxis  `json:"y,omitempty"`
	// Show is what a sweep measures, and Measures is what it could measure.
	Show     maps.Measure  `json:"show,omitempty"`
	Measures []Choice      `json:"measures,omitempty"`
	Key      []MapKeyEntry `json:"key"`
	Legend   *MapLegend    `json:"legend,omitempty"`
	// Curves names the learning curves of the chart.
	Curves []MapCurve `json:"curves,omitempty"`
	// Chart is options for ECharts. A sweep's picture lies under it, inside the margins.
	Chart map[string]any `json:"chart,omitempty"`
	// Margins are top, right, bottom and left, in CSS pixels.
	Margins [4]int    `json:"margins"`
	Ticks   []MapTick `json:"ticks,omitempty"`
	// Ends says where each seed's run ended. It is null for a run that ended nowhere.
	Ends []*SeedEnd `json:"ends,omitempty"`
	// FoundLabel names the ends that count as found. It is empty where that is not the question.
	FoundLabel string `json:"foundLabel,omitempty"`
	Note       string `json:"note,omitempty"`
	Made       int    `json:"made"`
	Total      int    `json:"total"`
}

// MapAxis says what the columns or the rows of a picture ran with.
type MapAxis struct {
	Key string `json:"key"`
	// Min and Max are as the link gives them.
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	// Edges is the picture's range, which is wider than the link's for whole numbers.
	Edges [2]float64 `json:"edges"`
	Log   bool       `json:"log"`
	// Values rise, one for each column or row, as a link spells them.
	Values []string `json:"values"`
}

// MapKeyEntry is one kind of cell, and its share of the picture.
type MapKeyEntry struct {
	Colours []string `json:"colours"`
	Label   string   `json:"label"`
	// Share is rounded for showing, so that the shares add up to 1.
	Share float64 `json:"share"`
}

// MapCurve is one line of a map's chart.
type MapCurve struct {
	Label  string `json:"label"`
	Colour string `json:"colour"`
	Dashed bool   `json:"dashed"`
}

// MapLegend explains the shading.
type MapLegend struct {
	Colours []string `json:"colours"`
	Label   string   `json:"label"`
	Low     string   `json:"low"`
	High    string   `json:"high"`
}

// MapTick is a value from theory, at a share of the way across the picture.
type MapTick struct {
	Share float64 `json:"share"`
	Label string  `json:"label"`
}

// SeedEnd is where one seed's run ended.
type SeedEnd struct {
	W     [2]float32 `json:"w"`
	Found bool       `json:"found"`
}
