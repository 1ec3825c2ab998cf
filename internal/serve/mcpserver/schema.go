package mcpserver

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/safefetch/safefetch"
)

// schema is the little of JSON Schema that the tools need. Preparing to encode
// the SDK's own type, with its sixty fields, would take a fifteenth of a cold start.
type schema struct {
	Type        string           `json:"type"`
	Properties  properties       `json:"properties,omitempty"`
	Items       *schema          `json:"items,omitempty"`
	Description string           `json:"description,omitempty"`
	Default     json.RawMessage  `json:"default,omitempty"`
	Enum        []safefetch.View `json:"enum,omitempty"`
	Required    []string         `json:"required,omitempty"`
}

// properties keep their order, in which a model reads them.
type properties []property

type property struct {
	name string
	*schema
}

func (all properties) MarshalJSON() ([]byte, error) {
	object := []byte("{")
	for i, p := range all {
		value, err := json.Marshal(p.schema)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			object = append(object, ',')
		}
		object = fmt.Appendf(object, "%q:%s", p.name, value)
	}
	return append(object, '}'), nil
}

func (t tool) describe(structured bool) *mcp.Tool {
	input := &schema{Type: "object", Required: []string{t.parameters[0].name}}
	defaults := defaultArguments()
	for _, p := range t.parameters {
		field := reflect.ValueOf(p.field(&defaults)).Elem()
		value := schemaOf(field.Type())
		value.Description, value.Enum = p.description, p.enum
		if !field.IsZero() {
			value.Default, _ = json.Marshal(field.Interface()) // a string, number or boolean
		}
		input.Properties = append(input.Properties, property{p.name, value})
	}
	encoded, _ := json.Marshal(input) // once, since the SDK asks for it again and again
	described := &mcp.Tool{
		Name: t.name, Title: t.title, Description: t.description, InputSchema: json.RawMessage(encoded),
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, OpenWorldHint: new(true)},
	}
	if structured {
		described.OutputSchema = schemaOf(t.output)
	}
	return described
}

// schemaOf gives each value one plain type. jsonschema.For makes a slice
// nullable, and some model providers reject such unions.
func schemaOf(t reflect.Type) *schema {
	switch t.Kind() {
	case reflect.Bool:
		return &schema{Type: "boolean"}
	case reflect.String:
		return &schema{Type: "string"}
	case reflect.Slice:
		return &schema{Type: "array", Items: schemaOf(t.Elem())}
	case reflect.Struct:
		object := &schema{Type: "object"}
		for field := range t.Fields() {
			if name := field.Tag.Get("json"); name != "-" {
				object.Properties = append(object.Properties, property{name, schemaOf(field.Type)})
				object.Required = append(object.Required, name)
			}
		}
		return object
	}
	return &schema{Type: "integer"}
}
