package main

import "longhaul/internal/hub/rollups"

func init() { hubFeatures = append(hubFeatures, rollups.Mount) }
