// The page holds no rules: it shows what the server sends, and animates each event.
// Names and lessons only ever go into textContent, or come escaped inside the SVG.

const POLL_MS = 600;
const STEP_MS = 180;
const JUMP_MS = 800;
const LOG_LINES = 12;

const byId = (id) => document.getElementById(id);
const key = new URLSearchParams(location.search).get("game");
const gameUrl = `games/${encodeURIComponent(key)}`;
const isStill = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

let shown = null; // The news that is on the page.
let seen = 0; // How many events have been told.
let lookNow = () => {};

async function call(path, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, body && { ...post, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the server is not answering");
  });
  const reply = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Error(reply.error);
  return reply;
}

function complain(error) {
  byId("error").textContent = error ? `Sorry: ${error.message}.` : "";
}

async function send(action, body = {}) {
  offerMoves(null); // A second click must not roll again.
  try {
    await call(`${gameUrl}/${action}`, body);
    complain(null);
  } catch (error) {
    complain(error);
    offerMoves(shown);
  }
  lookNow();
}

function onSubmit(id, act) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    act(new FormData(event.target));
  });
}

// Where an event takes a counter: whose it is, the squares on the way, and the time for each.
function journey(event) {
  switch (event.kind) {
    case "walked":
    case "bounced":
      return [event.player, event.counter, event.squares, STEP_MS];
    case "climbed":
    case "slid":
    case "sent_back":
      return [event.player, event.counter, [event.end], JUMP_MS];
    case "captured":
      return [event.victim, event.victim_counter, [event.end], JUMP_MS];
  }
}

async function animate(event, { game, points }) {
  const [player, counter, squares = [], duration] = journey(event) ?? [];
  const piece = byId(`counter-${game.players.indexOf(player)}-${counter ?? 0}`);
  for (const square of squares.filter((square) => piece && square in points)) {
    const [x, y] = points[square];
    const timing = { duration: isStill() ? 0 : duration, easing: "ease-in-out", fill: "forwards" };
    await piece.animate({ transform: `translate(${x}px, ${y}px)` }, timing).finished;
  }
}

function log(event) {
  byId("log").append(Object.assign(document.createElement("li"), { textContent: event.text }));
  while (byId("log").children.length > LOG_LINES) byId("log").firstChild.remove();
}

function status({ game, you }) {
  if (!game.over) return game.current === you ? `Your turn, ${you}` : `${game.current}'s turn`;
  const places = (game.rules.play_on ? game.places : []).map((name, index) => `${index + 1}. ${name}`);
  return places.join(", ") || `Won by ${game.winners.join(" and ")}`;
}

function choiceButton({ counter, die }, squares) {
  const textContent = `Move ${die} from square ${squares[counter]}`;
  const onclick = () => send("choose", { counter });
  return Object.assign(document.createElement("button"), { textContent, onclick });
}

function optionButton(option) {
  const onclick = () => send("answer", { answer: option });
  return Object.assign(document.createElement("button"), { textContent: option, onclick });
}

// Shows the controls for this player's move, or with null hides them all.
function offerMoves(news) {
  const game = news?.you && news.you === news.game.current ? news.game : null;
  const choices = game?.choices ?? [];
  const options = game?.options ?? [];
  byId("options").replaceChildren(...options.map(optionButton));
  byId("answer").hidden = !game || game.question === null || options.length > 0;
  byId("roll").hidden = !game || game.question !== null || choices.length > 0;
  byId("choices").replaceChildren(...choices.map((it) => choiceButton(it, game.positions[news.you])));
  if (game && !options.length) (byId("answer").hidden ? byId("roll") : byId("answer").elements.answer).focus();
}

async function show(news) {
  offerMoves(null);
  byId("question").hidden = true;
  for (const event of news.events) {
    log(event);
    if (shown) await animate(event, news);
  }
  shown = news;
  seen += news.events.length;
  const picture = new DOMParser().parseFromString(news.picture, "image/svg+xml").documentElement;
  byId("board").replaceChildren(picture);
  byId("board").hidden = false;
  byId("status").textContent = status(news);
  byId("question").textContent = news.game.question;
  byId("question").hidden = news.game.question === null;
  byId("join").hidden = !news.has_room || news.you !== null;
  byId("invite").hidden = !news.has_room || news.you === null;
  byId("again").hidden = !news.game.over;
  offerMoves(news);
}

async function followGame() {
  byId("invite").querySelector("input").value = location.href;
  byId("roll").onclick = () => send("roll");
  onSubmit("join", (form) => send("join", { name: form.get("name") }));
  onSubmit("answer", (form) => {
    send("answer", { answer: form.get("answer") });
    byId("answer").reset();
  });
  let isCutOff = false;
  while (!shown?.game.over) {
    try {
      const news = await call(`${gameUrl}?seen=${seen}&revision=${shown?.revision ?? 0}`);
      if (isCutOff) complain(null);
      isCutOff = false;
      if (news) await show(news);
    } catch (error) {
      complain(error);
      isCutOff = true;
    }
    await new Promise((resolve) => setTimeout((lookNow = resolve), POLL_MS));
  }
}

async function offerNewGame() {
  byId("begin").elements.board.append(...(await call("boards")).map((name) => new Option(name)));
  byId("begin").hidden = false;
  onSubmit("begin", (form) => {
    const wanted = { name: form.get("name"), board: form.get("board"), rules: form.getAll("rules") };
    call("games", wanted).then(({ id }) => (location.search = `game=${id}`), complain);
  });
}

(key ? followGame() : offerNewGame()).catch(complain);
