package gen

import (
	"fmt"
	"go/token"
	"strconv"
	"strings"
	"unicode"

	"github.com/akgl-go/akgl/engine/locale"
	"github.com/akgl-go/akgl/schema"
	"github.com/dave/jennifer/jen"
)

const (
	localePkg       = modulePath + "/engine/locale"
	stringTableName = privatePrefix + "StringTable"
)

// emitStrings emits a constant for each key of the localization sheet, and the table.
func (e *emitter) emitStrings() {
	s := e.s.Strings
	if s == nil {
		return
	}
	for index, key := range s.Keys {
		const maxQuotedLength = 100
		doc := fmt.Sprintf("%s is %.*q.", key.Go, maxQuotedLength, s.Table.Sources[s.Table.Fallback][index])
		if len(key.Parameters) == 0 {
			e.declare(doc).Const().Id(key.Go).Qual(localePkg, "Key").Op("=").Lit(index)
		} else {
			e.emitParameterizedKey(key, index, doc)
		}
	}

	code := fmt.Appendf(nil, "\nvar %s = %s{\n\tLanguages: []%s{\n", stringTableName, e.out.qualify(localePkg, "Table"), e.out.qualify(localePkg, "Language"))
	for _, l := range s.Table.Languages {
		code = fmt.Appendf(code, "\t\t{Tag: %q, Name: %q, RightToLeft: %t},\n", l.Tag, l.Name, l.RightToLeft)
	}
	code = fmt.Appendf(code, "\t},\n\tFallback: %d,\n", s.Table.Fallback)
	if len(s.Keys) == 0 {
		code = fmt.Appendf(code, "\n\tSources: make([][]string, %d),\n", len(s.Table.Languages))
	} else {
		code = append(appendStringLines(append(code, "\tKeys: []string{\n"...), s.Table.Keys, "\t\t"), "\t},\n\tSources: [][]string{\n"...)
		for i, sources := range s.Table.Sources {
			code = append(appendStringLines(fmt.Appendf(code, "\t\t{ // %s\n", s.Table.Languages[i].Tag), sources, "\t\t\t"), "\t\t},\n"...)
		}
		code = append(code, "\t},\n"...)
	}
	e.out.addFormatted(append(code, "}\n"...))
}

func appendStringLines(code []byte, values []string, indent string) []byte {
	for _, value := range values {
		code = append(strconv.AppendQuote(append(code, indent...), value), ",\n"...)
	}
	return code
}

// emitParameterizedKey emits a constant of a type of its own, which only its With method turns into a message.
func (e *emitter) emitParameterizedKey(key schema.StringKey, index int, doc string) {
	typeName := privatePrefix + key.Go + "Key"
	e.declare(doc).Const().Id(key.Go).Id(typeName).Op("=").Lit(index)
	e.declare(typeName + " is the type of " + key.Go + ".").Type().Id(typeName).Int32()
	parameters, arguments := []jen.Code{}, []jen.Code{jen.Qual(localePkg, "Key").Call(jen.Id("k"))}
	isTaken := map[string]bool{"k": true, "_": true, "locale": true, e.out.getImportAlias(localePkg): true}
	for _, parameter := range key.Parameters {
		name := parameter.Name
		if unicode.IsDigit(rune(name[0])) {
			name = "argument" + name
		}
		for isTaken[name] || token.IsKeyword(name) {
			name += "Value"
		}
		isTaken[name] = true
		goType, constructor := jen.Id(parameter.Type.String()), map[locale.Type]string{
			locale.TypeString: "StringArgument", locale.TypeInt: "IntArgument", locale.TypeFloat: "FloatArgument", locale.TypeKey: "KeyArgument",
		}[parameter.Type]
		if qualified, ok := strings.CutPrefix(parameter.Type.String(), "locale."); ok {
			goType = jen.Qual(localePkg, qualified)
		}
		parameters, arguments = append(parameters, jen.Id(name).Add(goType)), append(arguments, jen.Qual(localePkg, constructor).Call(jen.Id(name)))
	}
	e.method(receiver{"k", "", typeName}, "With", "returns the message for Catalog.Format. It does not allocate.").
		Params(parameters...).Qual(localePkg, "Message").Block(jen.Return(jen.Qual(localePkg, "NewMessage").Call(arguments...)))
}
