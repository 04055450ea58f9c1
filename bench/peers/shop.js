// The cheapest shop: it notes when each event came, and answers 204. GET /N waits for N, and empties the list.
import { createServer } from 'node:http';

let arrivals = [];
let waiter;

const server = createServer((request, response) => {
  if (request.method === 'POST') {
    // This clock is the machine's, so other processes can compare with it.
    arrivals.push({ id: request.headers['webhook-id'], atMs: Number(process.hrtime.bigint()) / 1e6 });
    request.resume().on('end', () => response.writeHead(204).end());
  } else {
    waiter = { response, count: Number(request.url.slice(1)) };
  }
  if (arrivals.length >= waiter?.count) {
    waiter.response.end(JSON.stringify(arrivals));
    [arrivals, waiter] = [[], undefined];
  }
});
server.listen(0, '127.0.0.1', () => {
  console.log(JSON.stringify({ msg: 'listening', url: `http://127.0.0.1:${server.address().port}` }));
});
