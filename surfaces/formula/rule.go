package formula

type ruleBuilder struct{}

func (r *ruleBuilder) call(*term, []value) value { return value{} }

func (r *ruleBuilder) onlyIf(ref, bool) func() { return func() {} }
