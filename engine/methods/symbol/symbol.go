// Package symbol defines the symbols that the rules of many methods share.
package symbol

import (
	"zigzag/engine"
	"zigzag/surfaces/base/msg"
)

// Of defines a symbol, given in TeX.
func Of(tex string, meaning msg.Text) engine.Symbol { return engine.Symbol{TeX: tex, Meaning: meaning} }

// The shared symbols.
var (
	W         = Of(`w`, msg.T("the point, or weights"))
	C         = Of(`C`, msg.T("the cost"))
	G         = Of(`g`, msg.T("the gradient of the cost"))
	H         = Of(`H`, msg.T("the Hessian of the cost"))
	Previous  = Of(`w_-`, msg.T("the point before the last step"))
	Proposal  = Of(`w'`, msg.T("the new point that is tried"))
	Direction = Of(`d`, msg.T("the direction of the step"))
	Alpha     = Of(`\alpha`, msg.T("the step length that the line search chooses"))
	Input     = Of(`x`, msg.T("a sample’s input vector"))
	Target    = Of(`d`, msg.T("a sample’s target"))
	T         = Of(`T`, msg.T("the temperature"))
	Corners   = Of(`w_{\min},\ w_{\max}`, msg.T("the corners of the domain"))
	Times     = Of(`\odot`, msg.T("the product, coordinate by coordinate"))
)
