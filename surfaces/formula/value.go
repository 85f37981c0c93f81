package formula

import "zigzag/surfaces/base/msg"

// Shape is what kind of value something has.
type Shape byte

// The shapes. Their letters are those of the keys in the table of operators.
const (
	Number Shape = 'n'
	Vector Shape = 'v'
	Row    Shape = 'r' // a transposed vector
	Matrix Shape = 'm'
)

// Size is how many numbers a value of this shape has.
func (s Shape) Size() int {
	switch s {
	case Number:
		return 1
	case Matrix:
		return 4
	}
	return 2
}

func (s Shape) name() msg.Text {
	switch s {
	case Number:
		return msg.T("a number")
	case Matrix:
		return msg.T("a matrix")
	}
	return msg.T("a vector")
}

// value is a number, a vector or a matrix in a graph, which itself has only numbers.
type value struct {
	shape Shape
	at    [4]ref // a matrix is given row by row
}

func scalar(r ref) value { return value{Number, [4]ref{r}} }

func (v value) isVector() bool { return v.shape == Vector || v.shape == Row }

// element returns the ith element; a number stands for all of them.
func (v value) element(i int) ref { return v.at[min(i, v.shape.Size()-1)] }

// scope says what names stand for. The nil scope is empty.
type scope struct {
	name  string
	value value
	outer *scope
}

func (s *scope) with(name string, v value) *scope { return &scope{name, v, s} }

func (s *scope) find(name string) value {
	for ; s != nil; s = s.outer {
		if s.name == name {
			return s.value
		}
	}
	return value{}
}
