package train

import (
	"errors"
	"runtime"

	"gorgonia.org/gorgonia"

	"github.com/wugsmith/wugsmith/internal/parallel"
	"github.com/wugsmith/wugsmith/lm"
	"github.com/wugsmith/wugsmith/nn/lstm"
)

// A network is the weights with the graphs and the solver that train them.
//
// A small network spends more on passing each level's results between cores than on computing them. So it gets
// two graphs, each with half of the step and half of the cores, which meet only in the solver. The choice depends
// on the shapes alone, which keeps results the same for any number of threads.
type network struct {
	tensors lm.Tensors
	leaders *parallel.Team // one for each lane
	lanes   []*lane
	weights []gorgonia.ValueGrad // of all the lanes
	solver  *adamW
}

type lane struct {
	team  *parallel.Team
	graph *lstm.Graph
	tree  lm.Tree
	err   error
}

func lanesFor(shape lstm.Shape, stepCharacters int) int {
	if shape.Parameters() < 4<<20 && stepCharacters >= 100 {
		return 2
	}
	return 1
}

// newNetwork takes the limits of one lane.
func newNetwork(tensors lm.Tensors, lanes int, limits lstm.Limits, regularisers lstm.Regularisers, threads int) (*network, error) {
	if cores := runtime.GOMAXPROCS(0); threads <= 0 || threads > cores {
		threads = cores
	}
	n := &network{tensors: tensors, leaders: parallel.NewTeam(min(lanes, threads))}
	for range lanes {
		l := &lane{team: parallel.NewTeam(max(1, threads/lanes))}
		n.lanes = append(n.lanes, l)
		var err error
		if l.graph, err = lstm.NewGraph(tensors, limits, regularisers, l.team); err != nil {
			n.close()
			return nil, err
		}
		n.weights = append(n.weights, gorgonia.NodesToValueGrads(l.graph.Weights())...)
	}
	n.solver = newAdamW(n.weights[:len(tensors)], n.spread)
	return n, nil
}

func (n *network) close() {
	n.leaders.Close()
	for _, l := range n.lanes {
		l.team.Close()
	}
}

// spread runs tasks on all the lanes' threads.
func (n *network) spread(tasks int, do func(task int)) {
	n.leaders.Run(len(n.lanes), func(_, i int) {
		lo, hi := i*tasks/len(n.lanes), (i+1)*tasks/len(n.lanes)
		n.lanes[i].team.Run(hi-lo, func(_, task int) { do(lo + task) })
	})
}

// learn takes one step on the trees that fill makes, and returns their summed loss from before it.
func (n *network) learn(fill func(tree *lm.Tree, lane int), seed uint64) (float64, error) {
	n.leaders.Run(len(n.lanes), func(_, i int) {
		l := n.lanes[i]
		fill(&l.tree, i)
		_, l.err = l.graph.Run(&l.tree, seed+uint64(i)<<48)
	})
	var loss float64
	var err error
	for _, l := range n.lanes {
		loss, err = loss+l.graph.DataLoss(), errors.Join(err, l.err)
	}
	if err != nil {
		return 0, err
	}
	return loss, n.solver.Step(n.weights)
}

// names lists the tensors in the solver's order.
func (n *network) names() []string {
	var names []string
	for _, node := range n.lanes[0].graph.Weights() {
		names = append(names, node.Name())
	}
	return names
}
