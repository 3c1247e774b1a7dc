package hub

import (
	"bytes"
	"encoding/json"

	bolt "go.etcd.io/bbolt"
)

// Table is state of one type, by key, that outlives the hub. Each change is
// synced to disk, so put many at once with PutAll.
type Table[T any] struct {
	state  *bolt.DB
	bucket []byte
}

// OpenTable makes the table if it is new.
func OpenTable[T any](h *Hub, name string) (Table[T], error) {
	t := Table[T]{state: h.state, bucket: []byte(name)}
	return t, h.state.Update(func(tx *bolt.Tx) error {
		_, err := tx.CreateBucketIfNotExists(t.bucket)
		return err
	})
}

// Get gives the zero value for a key that is not there.
func (t Table[T]) Get(key string) (value T, found bool, err error) {
	err = t.state.View(func(tx *bolt.Tx) error {
		stored := tx.Bucket(t.bucket).Get([]byte(key))
		if found = stored != nil; !found {
			return nil
		}
		return json.Unmarshal(stored, &value)
	})
	return value, found, err
}

// Put sets one key.
func (t Table[T]) Put(key string, value T) error { return t.PutAll(map[string]T{key: value}) }

// PutAll sets all of the keys or none.
func (t Table[T]) PutAll(values map[string]T) error {
	if len(values) == 0 {
		return nil
	}
	return t.state.Update(func(tx *bolt.Tx) error {
		for key, value := range values {
			encoded, err := json.Marshal(value)
			if err != nil {
				return err
			}
			if err := tx.Bucket(t.bucket).Put([]byte(key), encoded); err != nil {
				return err
			}
		}
		return nil
	})
}

// Delete passes over keys that are not there.
func (t Table[T]) Delete(keys ...string) error {
	if len(keys) == 0 {
		return nil
	}
	return t.state.Update(func(tx *bolt.Tx) error {
		for _, key := range keys {
			if err := tx.Bucket(t.bucket).Delete([]byte(key)); err != nil {
				return err
			}
		}
		return nil
	})
}

// All gives the entries whose keys begin with prefix.
func (t Table[T]) All(prefix string) (map[string]T, error) {
	values := map[string]T{}
	return values, t.state.View(func(tx *bolt.Tx) error {
		cursor := tx.Bucket(t.bucket).Cursor()
		for key, stored := cursor.Seek([]byte(prefix)); key != nil && bytes.HasPrefix(key, []byte(prefix)); key, stored = cursor.Next() {
			var value T
			if err := json.Unmarshal(stored, &value); err != nil {
				return err
			}
			values[string(key)] = value
		}
		return nil
	})
}
