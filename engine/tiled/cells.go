package tiled

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

func isBlank(text []byte) bool { return len(bytes.TrimSpace(text)) == 0 }

// decodeCells returns exactly count cells. An empty encoding is tile elements,
// which parseXML has turned into CSV.
func (z *inflater) decodeCells(text []byte, encoding, compression string, count int) ([]GID, error) {
	switch strings.ToLower(encoding) {
	case "":
		gids, err := decodeCSV(text, count)
		return append(gids, make([]GID, count-len(gids))...), err
	case "csv":
		gids, err := decodeCSV(text, count)
		if err == nil && len(gids) < count {
			err = fmt.Errorf("its data has %d cells, expected %d (width times height)", len(gids), count)
		}
		return gids, err
	case "base64":
		data, err := decodeBase64(text)
		if err == nil && compression != "" {
			data, err = z.inflate(data, compression, 4*count+1)
		}
		switch {
		case err != nil:
			return nil, err
		case len(data) > 4*count:
			return nil, makeTooManyCellsError(count)
		case len(data) < 4*count:
			return nil, fmt.Errorf("its data has %d bytes, expected %d (4 per cell)", len(data), 4*count)
		}
		gids := make([]GID, count)
		for i := range gids {
			gids[i] = GID(binary.LittleEndian.Uint32(data[4*i:]))
		}
		return gids, nil
	}
	return nil, fmt.Errorf("encoding %.40q is not csv or base64", encoding)
}

func makeTooManyCellsError(count int) error {
	return fmt.Errorf("its data has more than the %d cells of its width times height", count)
}

// decodeCSV returns at most count cells.
func decodeCSV(text []byte, count int) ([]GID, error) {
	gids := make([]GID, 0, min(count, len(text)/2+1))
	for text = bytes.TrimSpace(text); len(text) > 0; {
		gid, rest, ok := parseGIDFast(text)
		if !ok {
			var field []byte
			field, rest, _ = bytes.Cut(text, []byte{','})
			field = bytes.TrimSpace(field)
			if gid, ok = parseGID(string(field)); !ok {
				return nil, fmt.Errorf("cell %d is %.40q; expected a tile GID", len(gids), field)
			}
		}
		if len(gids) == count {
			return nil, makeTooManyCellsError(count)
		}
		gids, text = append(gids, gid), rest
	}
	return gids, nil
}

// parseGIDFast is the fast path for nearly every cell: an optional space, up to
// nine digits, and a comma.
func parseGIDFast(text []byte) (gid GID, rest []byte, ok bool) {
	if text[0] == ' ' {
		text = text[1:]
	}
	for i, c := range text {
		if c-'0' > 9 || i == 9 {
			return gid, text[i+1:], c == ',' && i > 0
		}
		gid = gid*10 + GID(c-'0')
	}
	return 0, nil, false
}

// parseGID also accepts negative numbers, from tools that write flipped tiles
// as signed integers, and "1.0", from tools that write only floats.
func parseGID(s string) (GID, bool) {
	v, err := strconv.Atoi(strings.TrimSuffix(s, ".0"))
	return GID(v), err == nil && v >= math.MinInt32 && v <= math.MaxUint32
}

// decodeBase64 overwrites text.
func decodeBase64(text []byte) ([]byte, error) {
	digits := text[:0]
	for _, c := range text {
		if c > ' ' && c != '=' {
			digits = append(digits, c)
		}
	}
	data, err := base64.RawStdEncoding.AppendDecode(nil, digits)
	if err != nil {
		return nil, fmt.Errorf("its data is not base64: %w", err)
	}
	return data, nil
}

// An inflater reuses its decompressors across chunks.
type inflater struct {
	gzip gzip.Reader
	zlib io.ReadCloser
	zstd *zstd.Decoder
	out  bytes.Buffer
}

// maxZstdWindow is the largest window size that any zstd level uses.
const maxZstdWindow = 128 << 20

// inflate returns at most limit bytes, which are valid until the next call.
func (z *inflater) inflate(data []byte, compression string, limit int) ([]byte, error) {
	var r io.Reader
	var err error
	switch in := bytes.NewReader(data); strings.ToLower(compression) {
	case "gzip":
		r, err = &z.gzip, z.gzip.Reset(in)
		z.gzip.Multistream(false)
	case "zlib":
		if z.zlib == nil {
			z.zlib, err = zlib.NewReader(in)
		} else {
			err = z.zlib.(zlib.Resetter).Reset(in, nil)
		}
		r = z.zlib
	case "zstd":
		if z.zstd == nil {
			// With a concurrency of 1 it starts no goroutine, so needs no Close.
			z.zstd, err = zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow))
		} else {
			err = z.zstd.Reset(in)
		}
		r = z.zstd
	default:
		return nil, fmt.Errorf("compression %.40q is not gzip, zlib or zstd", compression)
	}
	if z.out.Reset(); err == nil {
		_, err = z.out.ReadFrom(io.LimitReader(r, int64(limit)))
	}
	if err != nil {
		return nil, fmt.Errorf("its data is not valid %s: %w", compression, err)
	}
	return z.out.Bytes(), nil
}
