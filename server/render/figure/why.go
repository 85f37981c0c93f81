package figure

import (
	"zigzag/engine/experiment"
	"zigzag/surfaces/base/msg"
)

func paintWhy(pen) error {
	return experiment.Refuse("stage", msg.T("A figure cannot show the Why panel."))
}
