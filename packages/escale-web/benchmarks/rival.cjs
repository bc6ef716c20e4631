// boardgame.io with a trivial game in memory, for load.py. It prints its port once it listens.
const { Server } = require("boardgame.io/server");

const game = {
  name: "count",
  setup: () => ({ count: 0 }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    add: ({ G }) => {
      G.count += 1;
    },
  },
};

const server = Server({ games: [game], origins: [] });
// By itself it would listen on every network.
const listen = server.app.listen.bind(server.app);
server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
server.run(0).then(({ appServer }) => {
  console.log(`http://127.0.0.1:${appServer.address().port}/`);
});
