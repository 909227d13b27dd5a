package protocol

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/chalknet/chalknet/nn"
)

// The limits of a roll.
const (
	MaxRollEpochs = 10_000
	LongestRoll   = 6000 // milliseconds
	MaxRollPace   = 6
	MaxValleys    = 5
	// MaxRollCorners is shared among the paths, and keeps a roll within what 300 phones can fetch at once.
	MaxRollCorners = 12_000
	// RollScale is the width and the height of the window, in the units of a path.
	RollScale = 2000
	// RollReach is how far from the middle of the window a path can be drawn, in the same units.
	RollReach = 8 * RollScale
)

// These stand in place of a valley, for a ball that ended in none of those listed.
const (
	EndedOutside   = -1 - iota // of the window
	EndedDiverged              // its numbers grew without bound
	EndedFlat                  // on level ground that is not the bottom of a valley
	EndedElsewhere             // in a valley that too few reached for it to be listed
)

// Roll is the paths that the balls took by gradient descent, from their starts. It never changes.
type Roll struct {
	// Key names the surface that they are true of. See lab.DescentKey.
	Key string `json:"key"`
	// X and Y are the window that the paths are measured in. Along one weight, Y is [0, 1] and every path stays at 0.
	X        [2]float64  `json:"x"`
	Y        [2]float64  `json:"y"`
	Training nn.Training `json:"training"`
	// Screens play the epochs From to Epochs in Duration milliseconds. After a share u of
	// that time, they have played a share u^Pace of those epochs, so that the early rush is seen.
	From     int     `json:"from"`
	Epochs   int     `json:"epochs"`
	Duration int64   `json:"duration"`
	Pace     float64 `json:"pace"`
	// IsCut says that more epochs were asked for than could be worked out in good time.
	IsCut bool `json:"cut,omitempty"`

	Paths   []BallPath `json:"paths"`   // in order of id
	Valleys []Valley   `json:"valleys"` // from left to right
	// These count the balls that ended in none of them.
	Outside   int `json:"outside,omitempty"`
	Diverged  int `json:"diverged,omitempty"`
	Flat      int `json:"flat,omitempty"`
	Elsewhere int `json:"elsewhere,omitempty"`
}

// Valley is a part of the surface that drains to one bottom.
type Valley struct {
	X       float32 `json:"x"`
	Y       float32 `json:"y"`
	Cost    float32 `json:"cost"`    // at the bottom
	Balls   int     `json:"balls"`   // that ended in it
	Arrived int     `json:"arrived"` // those of them that reached the bottom
}

// BallPath is one ball's way down.
type BallPath struct {
	ID         int
	Valley     int // an index, or one of the Ended constants
	HasArrived bool
	Cost       float32 // where it ended
	// Corners start at epoch 0, and straight lines between them stay close to the true path. They stop early if the ball flew far off for good.
	Corners []Corner
}

// Corner is where a ball was after an epoch, from the window's lower left corner.
type Corner struct{ Epoch, X, Y int }

// CornerAt returns a place in the weights' units as a corner.
func (r *Roll) CornerAt(epoch int, place [2]float64) Corner {
	x, y := (place[0]-r.X[0])/(r.X[1]-r.X[0])-0.5, (place[1]-r.Y[0])/(r.Y[1]-r.Y[0])-0.5
	// A place that is out of reach keeps its direction, so that the path leaves the window where it truly did.
	scale := RollScale / max(1, max(math.Abs(x), math.Abs(y))*RollScale/RollReach)
	return Corner{epoch, int(math.Round(x*scale)) + RollScale/2, int(math.Round(y*scale)) + RollScale/2}
}

// EpochAt returns how far screens have got after so many milliseconds.
func (r *Roll) EpochAt(elapsed int64) float64 {
	return float64(r.From) + float64(r.Epochs-r.From)*math.Pow(min(float64(elapsed)/float64(r.Duration), 1), r.Pace)
}

// Has reports whether a ball has a path. It may be called on nil.
func (r *Roll) Has(id int) bool {
	return r != nil && slices.ContainsFunc(r.Paths, func(path BallPath) bool { return path.ID == id })
}

// Without returns the roll less some paths, or itself if it has none of them. It may be called on nil.
func (r *Roll) Without(isGone func(BallPath) bool) *Roll {
	if r == nil || !slices.ContainsFunc(r.Paths, isGone) {
		return r
	}
	rest := *r
	rest.Paths = slices.DeleteFunc(slices.Clone(r.Paths), isGone)
	return rest.Counted()
}

// Counted returns the roll with its counts worked out from its paths.
func (r Roll) Counted() *Roll {
	r.Valleys = append([]Valley{}, r.Valleys...)
	for k := range r.Valleys {
		r.Valleys[k].Balls, r.Valleys[k].Arrived = 0, 0
	}
	others := map[int]int{}
	for _, path := range r.Paths {
		if path.Valley < 0 {
			others[path.Valley]++
		} else if r.Valleys[path.Valley].Balls++; path.HasArrived {
			r.Valleys[path.Valley].Arrived++
		}
	}
	r.Outside, r.Diverged, r.Flat, r.Elsewhere = others[EndedOutside], others[EndedDiverged], others[EndedFlat], others[EndedElsewhere]
	return &r
}

func (r *Roll) check() error {
	if r == nil || r.Epochs == 0 && len(r.Paths) == 0 {
		return nil
	}
	switch {
	case r.From < 0 || r.From >= r.Epochs || r.Epochs > MaxRollEpochs:
		return errors.New("their epochs are out of range")
	case r.Duration < 1 || r.Duration > LongestRoll || r.Pace < 1 || r.Pace > MaxRollPace:
		return errors.New("their pace is out of range")
	case r.X[0] >= r.X[1] || r.Y[0] >= r.Y[1] || math.IsInf(r.X[1]-r.X[0]+r.Y[1]-r.Y[0], 0):
		return errors.New("their window is out of range")
	case len(r.Paths) > MaxBalls || len(r.Valleys) > MaxValleys:
		return errors.New("they have too many paths or valleys")
	}
	corners := 0
	for _, path := range r.Paths {
		if corners += len(path.Corners); corners > MaxRollCorners || path.Valley >= len(r.Valleys) || path.Corners[len(path.Corners)-1].Epoch > r.Epochs {
			return errors.New("a path is out of range")
		}
	}
	counted := r.Counted()
	if !slices.Equal(counted.Valleys, r.Valleys) || [...]int{r.Outside, r.Diverged, r.Flat, r.Elsewhere} != [...]int{counted.Outside, counted.Diverged, counted.Flat, counted.Elsewhere} {
		return errors.New("their counts are not those of their paths")
	}
	return nil
}

var errDamagedPath = errors.New("a ball's path is damaged")

// MarshalText packs a path in base64: the cost as a little-endian float32, and then signed varints for
// the id, the valley, whether it arrived, and each corner's epoch, x and y less those of the corner before.
func (p BallPath) MarshalText() ([]byte, error) {
	numbers, last := []int{p.ID, p.Valley, 0}, Corner{}
	if p.HasArrived {
		numbers[2] = 1
	}
	for _, corner := range p.Corners {
		numbers, last = append(numbers, corner.Epoch-last.Epoch, corner.X-last.X, corner.Y-last.Y), corner
	}
	packed := binary.LittleEndian.AppendUint32(nil, math.Float32bits(p.Cost))
	for _, number := range numbers {
		packed = binary.AppendVarint(packed, int64(number))
	}
	return base64.StdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText reads what MarshalText writes, and refuses a path that no ball could have.
func (p *BallPath) UnmarshalText(text []byte) error {
	packed, err := base64.StdEncoding.AppendDecode(nil, text)
	if err != nil || len(packed) < 4 {
		return errDamagedPath
	}
	cost := math.Float32frombits(binary.LittleEndian.Uint32(packed))
	var numbers []int
	for packed = packed[4:]; len(packed) > 0; {
		number, size := binary.Varint(packed)
		if size <= 0 || size > 4 || len(numbers) > 3*MaxRollCorners {
			return errDamagedPath
		}
		numbers, packed = append(numbers, int(number)), packed[size:]
	}
	if len(numbers) < 6 || len(numbers)%3 != 0 || numbers[1] < EndedElsewhere || numbers[3] != 0 || !(cost >= 0 && cost <= math.MaxFloat32) {
		return errDamagedPath
	}
	*p = BallPath{ID: numbers[0], Valley: numbers[1], HasArrived: numbers[2] != 0, Cost: cost}
	var at Corner
	for step := range slices.Chunk(numbers[3:], 3) {
		at = Corner{at.Epoch + step[0], at.X + step[1], at.Y + step[2]}
		if step[0] <= 0 && len(p.Corners) > 0 || max(at.X, at.Y, -at.X, -at.Y) > RollReach+RollScale {
			return errDamagedPath
		}
		p.Corners = append(p.Corners, at)
	}
	return nil
}
