package style

import "zigzag/engine/draw"

// MarkStyle holds the constants that the page and the figures both draw with. Lengths are in CSS
// pixels. A share is a fraction of the length that its comment names.
type MarkStyle struct {
	// FocusOnly lists the shapes that only the run in focus shows. Other runs have no labels, so
	// their arrows would look like parts of their paths.
	FocusOnly []draw.Shape `json:"focusOnly"`
	// In a race of more than MostMarkedRuns, only the run in focus and those with no trail show marks.
	MostMarkedRuns int `json:"mostMarkedRuns"`
	// The opacities of the marks of runs that are not in focus, and of the surface's own marks.
	UnfocusedOpacity float64 `json:"unfocusedOpacity"`
	SurfaceOpacity   float64 `json:"surfaceOpacity"`
	// GhostFade is how far the colour of a pinned run moves towards the background. GhostScale
	// multiplies its widths.
	GhostFade  float64 `json:"ghostFade"`
	GhostScale float64 `json:"ghostScale"`
	// EdgeDepth is how far a mark on an edge reaches into the plot, as a share of the shorter side.
	EdgeDepth float64 `json:"edgeDepth"`
	// Halo is added to the width of the paper-coloured line under a predicted ellipse.
	Halo float64 `json:"halo"`

	Glyphs  map[string]Glyph `json:"glyphs"`
	Points  PointStyle       `json:"points"`
	Corner  CornerStyle      `json:"corner"`
	Arrow   ArrowStyle       `json:"arrow"`
	Trail   TrailStyle       `json:"trail"`
	Head    HeadStyle        `json:"head"`
	Contour ContourStyle     `json:"contour"`
	Label   LabelStyle       `json:"label"`
	Bits    BitStyle         `json:"bits"`
}

// Glyph is a symbol of radius 1. With no corners it is a circle.
type Glyph struct {
	Corners int `json:"corners"`
	// Turn places the first corner, in whole turns clockwise from straight up.
	Turn float64 `json:"turn"`
	// Radii are the corners' distances from the centre, repeated in order.
	Radii []float64 `json:"radii"`
	// Open glyphs are stroked, not filled: a circle's outline, or lines between opposite corners.
	Open bool `json:"open"`
}

// PointStyle is for marks of the shape draw.Points.
type PointStyle struct {
	// Rim is the width of the paper-coloured outline that keeps overlapping points apart.
	Rim float64 `json:"rim"`
	// More than Many points have no rim, and their radius is multiplied by ManyScale.
	Many      int     `json:"many"`
	ManyScale float64 `json:"manyScale"`
}

// CornerStyle is for the right-angle sign.
type CornerStyle struct {
	// The side is Side, but at most a Share of each arm. A side under Least is not drawn.
	Side  float64 `json:"side"`
	Share float64 `json:"share"`
	Least float64 `json:"least"`
}

// ArrowStyle is for arrows and their heads.
type ArrowStyle struct {
	// The head's length is Head + HeadPerWidth × the line's width, but at most a Share of the arrow.
	Head         float64 `json:"head"`
	HeadPerWidth float64 `json:"headPerWidth"`
	Share        float64 `json:"share"`
	// An arrow shorter than Least is not drawn.
	Least float64 `json:"least"`
	// Spread is the angle between a barb and the shaft, in radians.
	Spread float64 `json:"spread"`
	// Barb, Notch and Shaft are distances back from the tip, as shares of the head's length.
	Barb  float64 `json:"barb"`
	Notch float64 `json:"notch"`
	Shaft float64 `json:"shaft"`
}

// TrailStyle is for the line through a run's steps.
type TrailStyle struct {
	Width float64 `json:"width"`
	// A step's dot has the radius 1 + DotGrowth × the length of its move, but at most Dot, or
	// DenseDot on a dense trail. A move no longer than DotSpacing has no dot.
	Dot        float64 `json:"dot"`
	DenseDot   float64 `json:"denseDot"`
	DotGrowth  float64 `json:"dotGrowth"`
	DotSpacing float64 `json:"dotSpacing"`
	// A line is dense once it is longer than DenseLength, and a cloud once it has more than DenseSpots.
	DenseLength float64 `json:"denseLength"`
	DenseSpots  float64 `json:"denseSpots"`
	// A walk's line is thin, and so is a dense line after its Opening moves.
	Opening     int     `json:"opening"`
	ThinWidth   float64 `json:"thinWidth"`
	ThinOpacity float64 `json:"thinOpacity"`
	// A walk of at most SparseWalk moves and SparseLength can be followed by eye. Its line has the
	// width SparseWidth and is opaque, so that it is not taken for a contour.
	SparseWalk   int     `json:"sparseWalk"`
	SparseLength float64 `json:"sparseLength"`
	SparseWidth  float64 `json:"sparseWidth"`
	// After each MovesPerGrid moves, the grid on which two moves count as the same grows twice as coarse.
	MovesPerGrid int `json:"movesPerGrid"`
	// A walk's line would soon fill the area, so after LongestWalk moves only its cloud goes on.
	LongestWalk int `json:"longestWalk"`
	// The last Tail moves of a walk are picked out from its cloud.
	Tail      int     `json:"tail"`
	TailWidth float64 `json:"tailWidth"`
	// Walk and Dots are the spots of the two kinds of cloud, from a sparse one to a dense one.
	Walk []SpotStyle `json:"walk"`
	Dots []SpotStyle `json:"dots"`
}

// SpotStyle is for one step in a cloud.
type SpotStyle struct {
	Radius  float64 `json:"radius"`
	Opacity float64 `json:"opacity"`
}

// HeadStyle is for a run's current point, and for the arrows where its path leaves the view.
type HeadStyle struct {
	Radius float64 `json:"radius"`
	Rim    float64 `json:"rim"`
	// Outside is the length of the arrowhead that points to a current point that is out of view.
	Outside float64 `json:"outside"`
	// The first Exits places where the path leaves the view get an arrowhead of length Exit.
	Exit  float64 `json:"exit"`
	Exits int     `json:"exits"`
}

// ContourStyle is for the surface.
type ContourStyle struct {
	Width   float64 `json:"width"`
	Opacity float64 `json:"opacity"`
	// In presenter mode the lines are opaque, and their colour moves PresenterInk of the way to the ink.
	PresenterInk float64 `json:"presenterInk"`
	// A contour's label has the size LabelSize, and its colour moves LabelInk of the way to the ink.
	LabelSize float64 `json:"labelSize"`
	LabelInk  float64 `json:"labelInk"`
	// OverMap is the opacity of the lines over a map of basins, where they have the ink's colour.
	OverMap float64 `json:"overMap"`
	// Hatch is the horizontal distance between the lines that cover places with no value.
	Hatch float64 `json:"hatch"`
	// Veil is the opacity of the paper that covers what lies outside the domain.
	Veil float64 `json:"veil"`
}

// LabelStyle is for the words beside marks.
type LabelStyle struct {
	Size float64 `json:"size"`
	Gap  float64 `json:"gap"`
	// A line shorter than Least has no label, which would hide it.
	Least float64 `json:"least"`
	// Of two points closer than Apart, only one gets a label, since a reader could not tell whose is which.
	Apart float64 `json:"apart"`
	// GroupInk is how far a group's colour moves towards the ink, to be dark enough for text.
	GroupInk float64 `json:"groupInk"`
}

// BitStyle says how far a cell's colour moves from the paper: for a 1, a 0, and a 0 that has changed.
type BitStyle struct {
	One         float64 `json:"one"`
	Zero        float64 `json:"zero"`
	ChangedZero float64 `json:"changedZero"`
}

// Marks is the one table of these constants. The page's copy is generated from it.
var Marks = MarkStyle{
	FocusOnly: []draw.Shape{draw.Arrows}, MostMarkedRuns: 3,
	UnfocusedOpacity: 0.7, SurfaceOpacity: 0.8, GhostFade: 0.55, GhostScale: 0.7, EdgeDepth: 0.17, Halo: 2.5,
	// The radii make each glyph look as heavy as the circle.
	Glyphs: map[string]Glyph{
		"circle":   {0, 0, []float64{1}, false},
		"ring":     {0, 0, []float64{1}, true},
		"square":   {4, 0.125, []float64{1.27}, false},
		"diamond":  {4, 0, []float64{1.3}, false},
		"triangle": {3, 0, []float64{1.4}, false},
		"wedge":    {3, 0.5, []float64{1.4}, false},
		"star":     {10, 0, []float64{1.25, 0.52}, false},
		"cross":    {4, 0.125, []float64{1.2}, true},
		"plus":     {4, 0, []float64{1}, true},
	},
	Points: PointStyle{Rim: 0.75, Many: 300, ManyScale: 0.7},
	Corner: CornerStyle{Side: 11, Share: 0.4, Least: 3},
	Arrow:  ArrowStyle{Head: 4, HeadPerWidth: 2.8, Share: 0.6, Least: 2, Spread: 0.4, Barb: 1.08, Notch: 0.8, Shaft: 0.75},
	Trail: TrailStyle{
		Width: 2, Dot: 3.4, DenseDot: 1.6, DotGrowth: 0.18, DotSpacing: 3,
		DenseLength: 12000, DenseSpots: 1500, Opening: 24, ThinWidth: 1, ThinOpacity: 0.6,
		SparseWalk: 320, SparseLength: 5000, SparseWidth: 1.6, MovesPerGrid: 600, LongestWalk: 600, Tail: 24, TailWidth: 1.5,
		Walk: []SpotStyle{{1.7, 0.6}, {1.2, 0.4}, {0.9, 0.35}},
		Dots: []SpotStyle{{2.4, 0.8}, {1.5, 0.7}, {1, 0.6}},
	},
	Head:    HeadStyle{Radius: 5.25, Rim: 1.5, Outside: 17, Exit: 11, Exits: 6},
	Contour: ContourStyle{Width: 0.75, Opacity: 0.7, PresenterInk: 0.4, LabelSize: 11, LabelInk: 0.66, OverMap: 0.22, Hatch: 9, Veil: 0.6},
	Label:   LabelStyle{Size: 14, Gap: 6, Least: 12, Apart: 9, GroupInk: 0.35},
	Bits:    BitStyle{One: 0.82, Zero: 0.07, ChangedZero: 0.22},
}
