// Where everything lies on a board of a given size. A place is a card's middle and its width.

export const SEATS = ["A", "B"];
export const TALL = 1.4;
export const nearFirst = (view) => (view.seat === "B" ? [1, 0] : [0, 1]);

const STRIP = 48; // The height of the prompt and the Spit button.
const KEYS = matchMedia("(hover: none)").matches ? 0 : 18; // The keys' names, under the near piles.
const LABELS = 46 + KEYS; // With what the labels above and below the centre take, and the margins.
const FAN = 0.42; // How far a pile may spread, in card widths.
const STEP = 1.12;

export function measure({ view, latest: { traits } }, width, height) {
  const [near] = nearFirst(view);
  const count = view.table.sides[0].piles.length;
  const rows = count > 6 && width < height ? 2 : 1;
  const fan = traits.has_hands ? 0.1 : FAN; // The cards of a hand lie singly.
  const pitch = TALL + fan + 0.1;
  const columns = Math.ceil(count / rows);
  // The far side is only ever looked at, so it gives up some room.
  const farScale = 0.8;
  const middleScale = rows === 2 ? 1.2 : 1.05;
  const tall = rows * pitch * (1 + farScale) + TALL * middleScale;
  const widest = (width - 12) / (Math.max(columns, 5) * STEP);
  const size = Math.max(Math.min(widest, (height - STRIP - LABELS) / tall, 132), 16);
  const spare = Math.max(height - STRIP - LABELS - tall * size, 0);

  const farTop = 6 + spare * 0.2;
  const farEnd = farTop + rows * pitch * farScale * size;
  const middle = farEnd + spare * 0.25 + 10 + (TALL * middleScale * size) / 2;
  const strip = middle + (TALL * middleScale * size) / 2 + 26 + spare * 0.1;
  const nearTop = strip + STRIP + spare * 0.1;

  function pile(seat, index) {
    const own = seat === near ? size : size * farScale;
    const row = Math.floor(index / columns);
    const inRow = Math.min(columns, count - row * columns);
    return {
      x: width / 2 + ((index % columns) - (inRow - 1) / 2) * own * STEP,
      y: (seat === near ? nearTop : farTop) + (row * pitch + TALL / 2) * own,
      size: own,
    };
  }

  const big = size * middleScale;
  const centre = (place) => ({ x: width / 2 + (place - 0.5) * big * 1.24, y: middle, size: big });

  // The near seat's face-down cards lie to the right of the centre, and the far seat's to the left.
  function stock(seat, name) {
    const stocks = traits.has_hands ? 2 : 1;
    const room = Math.min(width / 2 - big * 1.24 - 4, Math.max(size * 2.2, 100));
    const own = Math.min(room / stocks / 1.18, size * 0.72);
    const out = big * 1.24 + (room * (name === "spit" ? 0.5 : 1.5)) / stocks;
    return { x: width / 2 + (seat === near ? out : -out), y: middle, size: own };
  }

  return { near, strip, farEnd, pileEnd: 1 + fan / TALL, pile, centre, stock };
}

// The same card always lands at the same slant, so a pile looks thrown and yet lies still.
const slant = (card) => ((card.charCodeAt(0) * 7 + card.charCodeAt(1) * 13) % 15) - 7;

// Each card to draw, bottom first. A hidden card has no name, so its key is where it lies.
export function arrange(view, places) {
  const sprites = [];
  view.table.sides.forEach((side, seat) => {
    for (const name of ["spit", "draw"]) {
      const at = places.stock(seat, name);
      for (let depth = 0; depth < Math.min(side[name].length, 4); depth++) {
        sprites.push({ ...at, key: `${seat} ${name} ${depth}`, card: null, seat, y: at.y - depth * 2 });
      }
    }
    side.piles.forEach(({ down, up }, pile) => {
      const at = places.pile(seat, pile);
      const gaps = [...down.map(() => 0.09), ...up.slice(1).map(() => 0.3)];
      const squeeze = Math.min(FAN / gaps.reduce((sum, gap) => sum + gap, 0), 1);
      let y = at.y;
      [...down, ...up].forEach((card, depth) => {
        const top = depth === down.length + up.length - 1;
        sprites.push({ ...at, key: card ?? `${seat} ${pile} ${depth}`, card, seat, pile, top, y });
        y += gaps[depth] * squeeze * at.size;
      });
    });
  });
  view.table.centre.forEach((cards, place) => {
    for (const card of cards.slice(-8)) {
      sprites.push({ ...places.centre(place), key: card, card, place, turn: slant(card) });
    }
  });
  return sprites;
}
