package formula

import "slices"

// kind is what a token is. An operator's kind is its own character.
type kind rune

const (
	end       kind = 0
	numeral   kind = '0'
	symbol    kind = 'x' // a name, e, π or a fraction such as ½
	function  kind = 'f'
	radical   kind = '√'
	fraction  kind = 'F' // \frac
	over      kind = 'O' // \over
	series    kind = '∑' // or ∏
	opening   kind = '('
	closing   kind = ')'
	bar       kind = '|' // or ‖
	relation  kind = '<'
	transpose kind = '\''
	method    kind = '.' // the dot of x.sum()
	element   kind = 'E' // a slice that picks one element, such as [1:]
	column    kind = 'C' // TeX's & in a table
	assign    kind = '←'

	wordAnd       kind = '∧'
	wordOr        kind = '∨'
	wordNot       kind = '¬'
	wordIf        kind = 'I'
	wordThen      kind = 'T'
	wordElse      kind = 'L'
	wordFor       kind = 'R'
	wordIn        kind = '∈'
	wordOtherwise kind = 'W'
)

type token struct {
	kind kind
	extent
	leaf *term  // of a numeral or a symbol
	op   opcode // of a function, a radical, a series or a relation
	// shape tells tokens of one kind apart: which bracket, or which sign for a product.
	shape rune
	// list says that an opening bracket holds a list, in which commas separate.
	list bool
}

func (t token) beginsOperand() bool {
	return slices.Contains([]kind{numeral, symbol, function, radical, fraction, series, opening}, t.kind)
}

func (t token) endsOperand() bool {
	return slices.Contains([]kind{numeral, symbol, closing, transpose, element}, t.kind)
}

// The shapes of the brackets that TeX writes with words.
const (
	matrixOpen, matrixClose = '⎡', '⎦'
	casesOpen, casesClose   = '⎧', '⎭'
)

// brackets gives the closing bracket of each opening one.
var brackets = map[rune]rune{
	'(': ')', '[': ']', '{': '}', '|': '|', '‖': '‖', '⌊': '⌋', '⌈': '⌉', '〖': '〗', '⟨': '⟩',
	matrixOpen: matrixClose, casesOpen: casesClose,
}
