package disk

import (
	"cmp"
	"slices"

	"longhaul/internal/phrase"
	"longhaul/internal/row"
)

// near is the share of a part's own rate from which a transfer counts as held by that part.
const near = 0.7

// Judge names the bottleneck of the stages that moved a file, among one comparison's.
func Judge(stages []row.Transfer) []row.Transfer {
	rates := map[row.Stage]float64{}
	for _, stage := range stages {
		if stage.BPS != nil {
			rates[stage.Stage] = *stage.BPS
		}
	}
	judged := slices.Clone(stages)
	for i, stage := range judged {
		if stage.BPS != nil && (stage.Stage == row.StageDiskToDisk || stage.Stage == row.StageSCP) {
			judged[i].Bottleneck, judged[i].Sentence = bottleneck(stage, rates)
		}
	}
	return judged
}

func bottleneck(moved row.Transfer, rates map[row.Stage]float64) (row.Bottleneck, row.Sentence) {
	type part struct {
		name row.Bottleneck
		rate float64
	}
	slowest := slices.MinFunc([]part{
		{row.BottleneckNetwork, rates[row.StageMemory]},
		{row.BottleneckSourceDisk, rates[row.StageRead]},
		{row.BottleneckDestinationDisk, rates[row.StageWrite]},
	}, func(a, b part) int { return cmp.Compare(a.rate, b.rate) })
	rate, plain := *moved.BPS, rates[row.StageDiskToDisk]
	figures := row.Figures{"src": moved.Src, "dst": moved.Dst, "scp": moved.Stage == row.StageSCP, "bps": rate, "part_bps": slowest.rate}
	switch {
	case moved.Stage == row.StageSCP && rate < near*plain:
		figures["part_bps"] = plain
		return row.BottleneckApplication, phrase.New("disk.application", figures)
	case slowest.rate == 0:
		return row.BottleneckUnknown, phrase.New("disk.incomplete", figures)
	case slowest.rate < near*rate:
		return row.BottleneckUnknown, phrase.New("disk.unsteady", figures)
	case rate < near*slowest.rate:
		return row.BottleneckUnknown, phrase.New("disk.unknown", figures)
	}
	return slowest.name, phrase.New("disk."+string(slowest.name), figures)
}
