package schema

import _ "embed" // for JSONSchema

// JSONSchemaFileName is the file name of a game's copy of [JSONSchema].
const JSONSchemaFileName = "akgl.schema.json"

// JSONSchema describes akgl.yaml to editors, which use it to complete keys and
// mark errors. It accepts what [Parse] does, but cannot resolve names.
//
//go:embed akgl.schema.json
var JSONSchema string
