package style

import (
	"fmt"
	"image/color"
	"strconv"
)

// RGB reads one of the table's colours.
func RGB(hex string) color.NRGBA {
	rgb, _ := strconv.ParseUint(hex[1:], 16, 24) // they are all #rrggbb
	return color.NRGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 255}
}

// Mix returns the opaque colour a share of the way from a to b.
func Mix(a, b color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// Hex undoes RGB.
func Hex(c color.NRGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// Blend is Mix for colours as the table writes them.
func Blend(a, b string, share float64) string { return Hex(Mix(RGB(a), RGB(b), share)) }
