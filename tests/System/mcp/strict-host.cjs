// strict-host.cjs COMMAND...: reads every file of every skill through the official client, which throws on what does not verify.
const { Client } = require('@modelcontextprotocol/client');
const { SkillsClient } = require('@modelcontextprotocol/client/ext/skills');
const { StdioClientTransport } = require('@modelcontextprotocol/client/stdio');

async function main([command, ...args]) {
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
    await client.connect(new StdioClientTransport({ command, args }));
    const host = new SkillsClient(client);
    for (const skill of (await host.list()).skills) {
        for (const { uri } of skill.resources === 'dynamic' ? [skill] : skill.resources) {
            await host.read(skill, uri);
        }
        console.log(skill.frontmatter.name);
    }
    await client.close();
}

main(process.argv.slice(2));
