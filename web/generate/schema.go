package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/invopop/jsonschema"

	enginemaps "zigzag/engine/maps"
	"zigzag/server/class"
	"zigzag/server/protocol"
	"zigzag/server/render/style"
)

// unions are the page's union types, and others are the types that no message holds.
var (
	unions = map[string][]protocol.Message{
		"Request": protocol.Requests, "Reply": protocol.Replies, "ClassRequest": class.Requests, "ClassReply": class.Replies,
		"FileAsk": {protocol.FileRequest{}}, "FileReply": {protocol.File{}, protocol.InputError{}},
	}
	others = []any{protocol.Boot{}, protocol.Verdict{}, protocol.Detail{}, protocol.Draft{}, class.Pose{}, class.Invitation{}, class.Lookup{}, style.MarkStyle{}}
)

// renamed holds the types whose Go name says too little without its package.
var renamed = map[reflect.Type]string{
	reflect.TypeFor[style.Sheet](): "Style", reflect.TypeFor[style.Run](): "RunStyle", reflect.TypeFor[style.Role](): "RoleStyle",
	reflect.TypeFor[enginemaps.Kind](): "MapKind",
}

// builder turns Go types into one JSON schema.
type builder struct {
	jsonschema.Reflector
	// named holds every type that has a name in TypeScript.
	named map[string]reflect.Type
	defs  jsonschema.Definitions
	err   error
}

func messageSchema() ([]byte, error) {
	b := &builder{named: map[string]reflect.Type{}, defs: jsonschema.Definitions{}}
	b.Anonymous, b.Namer, b.Mapper = true, b.name, b.special
	for _, folder := range []string{"server/protocol", "server/class"} {
		if err := b.AddGoComments("zigzag", folder, jsonschema.WithFullComment()); err != nil {
			return nil, err
		}
	}
	root := &jsonschema.Schema{Title: "AnyDeclared", Definitions: b.defs}
	for _, name := range slices.Sorted(maps.Keys(unions)) {
		b.defs[name] = &jsonschema.Schema{}
		for _, message := range unions[name] {
			b.defs[name].OneOf = append(b.defs[name].OneOf, b.add(message))
		}
		root.AnyOf = append(root.AnyOf, ref(name))
	}
	for _, value := range others {
		root.AnyOf = append(root.AnyOf, b.add(value))
	}
	for name, t := range b.named {
		if def := b.defs[name]; def != nil && t.Kind() == reflect.Struct {
			adjustStruct(def, t)
		}
	}
	text, err := json.Marshal(root)
	return text, cmp.Or(b.err, err)
}

func ref(name string) *jsonschema.Schema { return &jsonschema.Schema{Ref: "#/$defs/" + name} }

// add defines a value's type, and all that it holds.
func (b *builder) add(value any) *jsonschema.Schema {
	schema := b.Reflect(value)
	maps.Copy(b.defs, schema.Definitions)
	return &jsonschema.Schema{Ref: schema.Ref}
}

func (b *builder) name(t reflect.Type) string {
	if t.PkgPath() == "" {
		return ""
	}
	name := cmp.Or(renamed[t], t.Name())
	if path.Base(t.PkgPath()) == "class" {
		name = "Class" + name
	}
	if other := b.named[name]; other != nil && other != t {
		b.err = fmt.Errorf("%v and %v would both be %s: rename one", t, other, name)
	}
	b.named[name] = t
	return name
}

// special describes the types whose JSON differs from their Go form, and enumerations.
func (b *builder) special(t reflect.Type) *jsonschema.Schema {
	orNull := func(s *jsonschema.Schema) *jsonschema.Schema {
		return &jsonschema.Schema{OneOf: []*jsonschema.Schema{s, {Type: "null"}}}
	}
	number := orNull(&jsonschema.Schema{Type: "number"})
	switch t {
	case reflect.TypeFor[protocol.Number]():
		return number
	case reflect.TypeFor[protocol.Coordinates]():
		return &jsonschema.Schema{Type: "array", Items: number}
	case reflect.TypeFor[protocol.EncodedDetail]():
		return ref("Detail")
	case reflect.TypeFor[[]*protocol.SeedEnd]():
		return &jsonschema.Schema{Type: "array", Items: orNull(b.add(protocol.SeedEnd{}))}
	}
	if t.Kind() != reflect.String || t.PkgPath() == "" {
		return nil
	}
	name := b.name(t)
	if b.defs[name] == nil {
		b.defs[name] = &jsonschema.Schema{Type: "string", Enum: b.constantsOf(t)}
	}
	return ref(name)
}

// constantsOf reads the values of a string type's constants from its package's source.
func (b *builder) constantsOf(t reflect.Type) (values []any) {
	files, _ := filepath.Glob(strings.TrimPrefix(t.PkgPath(), "zigzag/") + "/*.go") // the pattern is well formed
	for _, name := range files {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err != nil {
			b.err = err
			return nil
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == 1 && fmt.Sprint(spec.Type) == t.Name() {
				if literal, ok := spec.Values[0].(*ast.BasicLit); ok {
					value, _ := strconv.Unquote(literal.Value) // it has been parsed
					values = append(values, value)
				}
			}
		}
	}
	return values
}

// adjustStruct adds a message's "type", and makes optional the fields of an embedded pointer.
func adjustStruct(def *jsonschema.Schema, t reflect.Type) {
	fields := def.Properties
	if message, ok := reflect.Zero(t).Interface().(protocol.Message); ok {
		fields.Set("type", &jsonschema.Schema{Const: message.MessageType()})
		_ = fields.MoveToFront("type") // it was just set
		def.Required = append(def.Required, "type")
	}
	for _, field := range reflect.VisibleFields(t) {
		if len(field.Index) > 1 && t.Field(field.Index[0]).Type.Kind() == reflect.Pointer {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			def.Required = slices.DeleteFunc(def.Required, func(required string) bool { return required == name })
		}
	}
	// json2ts would declare a second type for a reference that has a comment beside it.
	for field := range fields.ValuesFromOldest() {
		if field.Ref != "" && field.Description != "" {
			field.Ref, field.AllOf = "", []*jsonschema.Schema{{Ref: field.Ref}}
		}
	}
}
