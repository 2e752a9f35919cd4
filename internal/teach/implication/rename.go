package implication

import (
	"encoding/binary"
	"reflect"

	"github.com/clausal-sat/clausal/model"
)

// Constraints and expressions are plain trees of structs and slices. Walking them by
// reflection covers every kind that the model has or will have.

// renamed returns a copy of a constraint or an expression with other variables.
func renamed[T any](tree T, to func(model.Var) model.Var) T {
	renameIn(reflect.ValueOf(&tree).Elem(), to)
	return tree
}

func renameIn(node reflect.Value, to func(model.Var) model.Var) {
	switch kind := node.Kind(); {
	case node.Type() == reflect.TypeFor[model.Var]():
		node.SetInt(int64(to(model.Var(node.Int()))))
	case node.Type() == reflect.TypeFor[model.Domain](), node.Type() == reflect.TypeFor[[][]int]():
	case kind == reflect.Interface && !node.IsNil():
		inner := reflect.New(node.Elem().Type()).Elem()
		inner.Set(node.Elem())
		renameIn(inner, to)
		node.Set(inner)
	case kind == reflect.Struct:
		for i := range node.NumField() {
			renameIn(node.Field(i), to)
		}
	case kind == reflect.Slice && !node.IsNil():
		node.Set(reflect.AppendSlice(reflect.MakeSlice(node.Type(), 0, node.Len()), node))
		for i := range node.Len() {
			renameIn(node.Index(i), to)
		}
	}
}

// fingerprint returns a text that two trees share only if they are equal. It reports false
// for one that holds a function, as an automaton does.
func fingerprint(tree any) (_ string, ok bool) {
	text, ok := appendNode(nil, reflect.ValueOf(&tree).Elem())
	return string(text), ok
}

func appendNode(text []byte, node reflect.Value) (_ []byte, ok bool) {
	ok = true
	switch kind := node.Kind(); {
	case node.CanInt():
		return binary.AppendVarint(text, node.Int()), true
	case node.Type() == reflect.TypeFor[model.Domain]():
		return append(append(text, node.Interface().(model.Domain).String()...), 0), true
	case kind == reflect.Bool && node.Bool():
		return append(text, 1), true
	case kind == reflect.Bool:
		return append(text, 0), true
	case kind == reflect.Interface && !node.IsNil():
		return appendNode(append(append(text, node.Elem().Type().Name()...), 0), node.Elem())
	case kind == reflect.Struct:
		for i := 0; ok && i < node.NumField(); i++ {
			text, ok = appendNode(text, node.Field(i))
		}
	case kind == reflect.Slice || kind == reflect.Array:
		text = binary.AppendVarint(text, int64(node.Len()))
		for i := 0; ok && i < node.Len(); i++ {
			text, ok = appendNode(text, node.Index(i))
		}
	default:
		return nil, false
	}
	return text, ok
}
