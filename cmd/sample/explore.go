package main

// exploreCommands show a model as pictures and as a page.
type exploreCommands struct{}
