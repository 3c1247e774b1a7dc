package verdict

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
)

// Save keeps trials as gzipped JSON, so that a change to the verdict can be scored without the lab.
func Save(path string, trials []Trial) error {
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(zip).Encode(trials), zip.Close()); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o600)
}

// Load reads what Save wrote.
func Load(path string) (trials []Trial, err error) {
	packed, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	zip, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	err = json.NewDecoder(zip).Decode(&trials)
	return trials, err
}
