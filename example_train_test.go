package wugsmith_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/wugsmith/wugsmith"
	"github.com/wugsmith/wugsmith/corpus"
)

func ExampleTrain() {
	list, err := corpus.NewList(strings.Fields(`
		amalthea ariel callisto charon cordelia deimos despina dione enceladus europa galatea ganymede hyperion
		iapetus larissa miranda naiad nereid oberon pandora phobos phoebe proteus rhea tethys thalassa titania triton`), nil)
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	model, err := wugsmith.Train(ctx, list, wugsmith.TrainOptions{}) // Out would save it as well
	if err != nil {
		log.Fatal(err)
	}
	moons, err := model.Sample(ctx, wugsmith.SampleOptions{N: 3, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(moons), "new moons")
	// Output: 3 new moons
}
