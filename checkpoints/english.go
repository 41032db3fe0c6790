// Package checkpoints embeds the English model, which scripts/model.sh makes. Its folder is also where train writes.
package checkpoints

import _ "embed"

// English is the model's file. It must not be changed.
//
//go:embed english.safetensors
var English []byte
