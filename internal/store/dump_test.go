package store_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"longhaul/internal/row"
	"longhaul/internal/store"
	"longhaul/internal/store/storetest"
)

// oddLines has a field whose type differs between shards, a tag and a field of one name, and all that needs escaping.
const oddLines = `odd\ na\,me,t\ a\=g=a\ b\,c\=d\e"f,x=ñ whole=2,big=9223372036854775807i,least=-9223372036854775808i,tiny=5e-324,yes=true,no=false 1700000000000000001
odd\ na\,me f\ i\,e\=ld="two` + "\n" + `lines, a \\n, a \" and a \\",empty="",x=1i 1700000000000000002
changing v=9007199254740993i -1
changing v=1.5 1600000000000000000
changing v="text" 1700000000000000000
`

func TestDumpAndLoadChangeNothing(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), storetest.Start(t)
	random, lines := rand.New(rand.NewPCG(7, 7)), strings.Builder{}
	const many = 10_500 // more than one chunk of an answer
	for n := range many {
		fmt.Fprintf(&lines, "many f=%v,i=%di %d\n", math.Ldexp(random.NormFloat64(), random.IntN(600)-300), int64(random.Uint64()), 1_700_000_000_000_000_000+n)
	}
	require.NoError(t, s.Load(ctx, "", []byte(oddLines+lines.String())))
	require.NoError(t, s.Load(ctx, row.DerivedPolicy, []byte("changing v=true 1700000000000000000\n")))
	read := func() (all []store.Series) {
		for _, query := range []string{
			`"odd na,me"`, "many", "derived.changing", "changing WHERE time < 0", "changing WHERE time = 1600000000s", "changing WHERE time = 1700000000s",
		} {
			series, err := s.Query(ctx, "SELECT *::field FROM "+query+" GROUP BY *")
			require.NoError(t, err)
			require.NotEmpty(t, series, query)
			all = append(all, series...)
		}
		return all
	}
	before := read()

	parts, err := s.Parts(ctx)
	require.NoError(t, err)
	dumped, count := map[string][]byte{}, 0
	for _, part := range parts {
		require.NoError(t, s.Dump(ctx, part, func(line []byte) error {
			dumped[part.Policy], count = append(dumped[part.Policy], line...), count+1
			return nil
		}))
	}
	assert.Equal(t, many+6, count)
	_, err = s.Query(ctx, "DROP DATABASE "+store.Database)
	require.NoError(t, err)
	require.NoError(t, s.Setup(ctx, storetest.ReaderPassword))
	for policy, lines := range dumped {
		require.NoError(t, s.Load(ctx, policy, lines))
	}
	assert.Equal(t, before, read())
}
