// Package verifier checks the archive with golang.org/x/mod/sumdb, which shares no code with the server.
package verifier

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func call(method, path, token, body string) []byte {
	request := must(http.NewRequest(method, os.Getenv("REFEREE_URL")+path, strings.NewReader(body)))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response := must(http.DefaultClient.Do(request))
	defer response.Body.Close()
	answer := must(io.ReadAll(response.Body))
	if response.StatusCode >= 300 {
		panic(fmt.Sprintf("%s %s: %s", method, path, answer))
	}
	return answer
}

type answer struct {
	AccessToken      string `json:"access_token"`
	ID, Hash, Origin string
	Seq, Size        int64
	Keys             []string
}

func callJSON(method, path, token, body string) (parsed answer) {
	check(json.Unmarshal(call(method, path, token, body), &parsed))
	return parsed
}

// tiles reads the server's tiles. Go's own addresses have the height in them, and call the entries "data".
type tiles struct{}

func (tiles) Height() int                     { return 8 }
func (tiles) SaveTiles([]tlog.Tile, [][]byte) {}
func (tiles) ReadTiles(wanted []tlog.Tile) (data [][]byte, err error) {
	for _, tile := range wanted {
		path := strings.NewReplacer("tile/8/data", "tile/entries", "tile/8", "tile").Replace(tile.Path())
		data = append(data, call("GET", "/v1/archive/"+path, "", ""))
	}
	return data, nil
}

func openCheckpoint(text []byte) (tlog.Tree, error) {
	archive := callJSON("GET", "/v1/archive", "", "")
	opened, err := note.Open(text, note.VerifierList(must(note.NewVerifier(archive.Keys[0]))))
	if err != nil {
		return tlog.Tree{}, err
	}
	lines := strings.Split(opened.Text, "\n")
	if len(lines) != 4 || lines[0] != archive.Origin {
		return tlog.Tree{}, fmt.Errorf("not this archive's checkpoint: %q", opened.Text)
	}
	return tlog.Tree{N: must(strconv.ParseInt(lines[1], 10, 64)), Hash: must(tlog.ParseHash(lines[2]))}, nil
}

func awaitTree(size int) tlog.Tree {
	for tries := 0; tries < 600; tries++ {
		if tree := must(openCheckpoint(call("GET", "/v1/archive/checkpoint", "", ""))); tree.N == int64(size) {
			return tree
		}
		time.Sleep(100 * time.Millisecond)
	}
	panic(fmt.Sprint("the archive never had the size ", size))
}

// checkProof returns the game's index and its entry.
func checkProof(game answer) (int64, string) {
	text, checkpoint, _ := strings.Cut(string(call("GET", "/v1/games/"+game.ID+"/proof", "", "")), "\n\n")
	lines := strings.Split(text, "\n")
	entry := fmt.Sprintf(`{"game_id":"%s","hash":"%s","seq":%d}`, game.ID, game.Hash, game.Seq)
	if lines[0] != "c2sp.org/tlog-proof@v1" || lines[1] != "extra "+base64.StdEncoding.EncodeToString([]byte(entry)) {
		panic("not a proof of " + entry + ": " + text)
	}
	var path tlog.RecordProof
	for _, line := range lines[3:] {
		path = append(path, must(tlog.ParseHash(line)))
	}
	tree, index := must(openCheckpoint([]byte(checkpoint))), must(strconv.ParseInt(lines[2][len("index "):], 10, 64))
	check(tlog.CheckRecord(path, tree.N, tree.Hash, index, tlog.RecordHash([]byte(entry))))
	return index, entry
}

func readEntries(size int) (entries []string) {
	for len(entries) < size {
		tile := tlog.Tile{H: 8, L: -1, N: int64(len(entries) / 256), W: size - len(entries)}
		if tile.W > 256 {
			tile.W = 256
		}
		for bundle := must(tiles{}.ReadTiles([]tlog.Tile{tile}))[0]; len(bundle) > 0; {
			end := 2 + int(binary.BigEndian.Uint16(bundle))
			entries, bundle = append(entries, string(bundle[2:end])), bundle[end:]
		}
	}
	return entries
}

func TestEachTreeExtendsTheLastAndHoldsEveryGame(t *testing.T) {
	token := callJSON("POST", "/v1/accounts", "", `{"username": "gopher", "password": "a long secret"}`).AccessToken
	var games []answer
	last := awaitTree(0)
	for _, size := range []int{1, 255, 256, 257, 300} {
		for len(games) < size {
			created := callJSON("POST", "/v1/games", token, `{"kind": "battleship"}`)
			games = append(games, callJSON("POST", "/v1/games/"+created.ID+"/abort", token, "{}"))
		}
		tree := awaitTree(size)
		if last.N > 0 {
			proof := must(tlog.ProveTree(tree.N, last.N, tlog.TileHashReader(tree, tiles{})))
			check(tlog.CheckTree(proof, tree.N, tree.Hash, last.N, last.Hash))
		}
		entries := readEntries(size)
		for _, game := range games {
			if index, entry := checkProof(game); entries[index] != entry {
				t.Errorf("entry %d is %s in its bundle, and %s in its proof", index, entries[index], entry)
			}
		}
		last = tree
	}

	forged := strings.Replace(string(call("GET", "/v1/archive/checkpoint", "", "")), "\n300\n", "\n301\n", 1)
	if _, err := openCheckpoint([]byte(forged)); err == nil {
		t.Error("a changed checkpoint was accepted")
	}
}
