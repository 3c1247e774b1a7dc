package backup

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"longhaul/internal/home"
	"longhaul/internal/store"
)

// The rows of a restore wait in the state folder until a store runs. Their file is
// renamed once the store is found empty, so that a load that was cut short is done again.
const (
	waitingRows = "rows-to-restore.zip"
	loadingRows = "rows-being-restored.zip"
)

func (a *Archive) stageRows(h home.Home) error {
	return writeFile(h.Path(waitingRows), func(to io.Writer) error {
		staged := zip.NewWriter(to)
		for _, entry := range a.File {
			if !strings.HasPrefix(entry.Name, rowEntries) {
				continue
			}
			if err := staged.Copy(entry); err != nil {
				return err
			}
		}
		return staged.Close()
	})
}

// LoadRows stores the rows that Unpack has left, if any, unless the store has rows of its own.
func LoadRows(ctx context.Context, h home.Home, database *store.Store, progress io.Writer) error {
	if err := claimStore(ctx, h, database, progress); err != nil {
		return err
	}
	staged, err := zip.OpenReader(h.Path(loadingRows))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("%s: %w", h.Path(loadingRows), err)
	}
	defer staged.Close()
	meter := startMeter(progress, "Restoring the rows")
	for i, batch := range staged.File {
		meter.show(i, len(staged.File))
		if err := load(ctx, database, batch); err != nil {
			return fmt.Errorf("restoring the rows in %s, which the next start of the stack tries again: %w", h.Path(loadingRows), err)
		}
	}
	fmt.Fprintln(progress, "The rows are restored")
	return os.Remove(h.Path(loadingRows))
}

func claimStore(ctx context.Context, h home.Home, database *store.Store, progress io.Writer) error {
	if _, err := os.Stat(h.Path(waitingRows)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	held, err := database.Measurements(ctx)
	if err != nil {
		return err
	}
	if len(held) > 0 {
		fmt.Fprintf(progress, "The store at %s has rows already, so it stays as it is, and those of the backup are left out.\n", database.URL)
		return os.Remove(h.Path(waitingRows))
	}
	return os.Rename(h.Path(waitingRows), h.Path(loadingRows))
}

func load(ctx context.Context, database *store.Store, batch *zip.File) (err error) {
	var lines bytes.Buffer
	if err := copyEntry(&lines, batch); err != nil {
		return err
	}
	policy, _ := path.Split(strings.TrimPrefix(batch.Name, rowEntries))
	// On a slow disk InfluxDB times a write out now and then.
	for range 3 {
		if err = database.Load(ctx, strings.TrimSuffix(policy, "/"), lines.Bytes()); err == nil {
			break
		}
	}
	return err
}
