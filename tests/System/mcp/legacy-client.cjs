// legacy-client.cjs URL | COMMAND...: what the official client of the 2025 revisions gets, as JSON.
const { Client } = require('@modelcontextprotocol/sdk/client/index.js');
const { StdioClientTransport } = require('@modelcontextprotocol/sdk/client/stdio.js');
const { StreamableHTTPClientTransport } = require('@modelcontextprotocol/sdk/client/streamableHttp.js');
const { LATEST_PROTOCOL_VERSION } = require('@modelcontextprotocol/sdk/types.js');

async function main([command, ...args]) {
    const client = new Client({ name: 'test', version: '1' });
    const errors = [];
    client.onerror = (error) => errors.push(error.message);
    await client.connect(
        command.startsWith('http')
            ? new StreamableHTTPClientTransport(new URL(command))
            : new StdioClientTransport({ command, args }),
    );
    const load = (call) => client.callTool({ name: 'LoadSkill', arguments: call });
    await client.ping();
    console.log(JSON.stringify({
        revision: LATEST_PROTOCOL_VERSION,
        tools: (await client.listTools()).tools,
        skill: await load({ name: 'refund-policy' }),
        file: await load({ name: 'refund-policy', path: 'windows.md' }),
        missing: await load({ name: 'nothing' }),
        resources: (await client.listResources()).resources,
        image: (await client.readResource({ uri: 'skill://assets/images/logo.png' })).contents,
        errors,
    }));
    await client.close();
}

main(process.argv.slice(2));
