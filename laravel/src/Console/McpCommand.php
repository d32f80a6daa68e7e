<?php

declare(strict_types=1);

namespace Skillet\Laravel\Console;

use Override;
use Skillet\Laravel\Mcp\Server;
use Skillet\Laravel\Mcp\Stdio;
use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Output\ConsoleOutputInterface;
use Symfony\Component\Console\Output\OutputInterface;

#[AsCommand(name: 'skills:mcp')]
final class McpCommand extends SkillsCommand
{
    /** @var string */
    protected $signature = 'skills:mcp ' . self::AGENT_OPTION;

    /** @var string */
    protected $description = 'Serve skills to an MCP client over standard input and output';

    /** Standard output belongs to the protocol, also when the command cannot start. */
    #[Override]
    public function run(InputInterface $input, OutputInterface $output): int
    {
        return parent::run($input, $output instanceof ConsoleOutputInterface ? $output->getErrorOutput() : $output);
    }

    #[Override]
    protected function perform(): int
    {
        // A mistyped agent ends the command, where it would fail each request.
        $this->agent();
        Stdio::serve($this->answer(...));

        return self::SUCCESS;
    }

    /** The tenant and the agent are made anew, since either may keep the rows that it has loaded. */
    private function answer(string $message): string
    {
        $agent = $this->option('agent');
        $server = new Server(is_string($agent) ? $agent : null);
        $json = '';
        $answer = static function () use ($server, $message, &$json): int {
            $json = $server->answer($message)->json;

            return self::SUCCESS;
        };
        $this->asTenant($answer);

        return $json;
    }
}
