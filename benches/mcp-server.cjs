// mcp-server.cjs FOLDER: the official TypeScript server's handler, without a socket. Prints the nanoseconds that it took
// to load the folder. Each line of input is a request and a count, and gets the nanoseconds for answering it that often.
const { createInterface } = require('node:readline');
const { McpServer, createMcpHandler } = require('@modelcontextprotocol/server');
const { loadSkills } = require('@modelcontextprotocol/server/ext/skills/node');

async function main(folder) {
    let start = process.hrtime.bigint();
    const skills = await loadSkills(folder, { strict: true });
    console.log(String(process.hrtime.bigint() - start));
    const handler = createMcpHandler(() => new McpServer({ name: 'bench', version: '1' }, { extensions: [skills] }));

    for await (const line of createInterface({ input: process.stdin })) {
        const { headers, body, times } = JSON.parse(line);
        const requests = Array.from({ length: times }, () => new Request('http://127.0.0.1/mcp', { method: 'POST', headers, body }));
        let answer;
        start = process.hrtime.bigint();
        for (const request of requests) {
            answer = await (await handler.fetch(request)).arrayBuffer();
        }
        const elapsed = process.hrtime.bigint() - start;
        const { error } = JSON.parse(Buffer.from(answer));
        if (error) {
            throw new Error(error.message);
        }
        console.log(String(elapsed));
    }
}

main(process.argv[2]);
