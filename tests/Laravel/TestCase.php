<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Illuminate\Contracts\Console\Kernel;
use Illuminate\Foundation\Application;
use Illuminate\Foundation\Testing\TestCase as LaravelTestCase;
use Illuminate\Support\Facades\Artisan;
use Skillet\Laravel\Models\ModelRequest;
use Skillet\Laravel\ToolCall;
use Skillet\Tests\Support\App;
use Skillet\Tests\Support\AssertsFailures;
use Skillet\Tests\Support\Folder;
use Symfony\Component\Console\Output\BufferedOutput;

abstract class TestCase extends LaravelTestCase
{
    use AssertsFailures;

    protected Folder $folder;

    public function createApplication(): Application
    {
        $this->folder = new Folder(App::FILES);
        $this->skills([
            'refunds/SKILL.md' => Folder::md(
                "name: refunds\ndescription: Refund an order.",
                'Read [the policy](policy.md).',
            ),
            'refunds/policy.md' => 'Thirty days.',
            'shipping/SKILL.md' => Folder::md("name: shipping\ndescription: Track a parcel.", 'Ask for the number.'),
        ]);
        $app = App::in($this->folder->path);
        $app->make(Kernel::class)->bootstrap();

        return $app;
    }

    protected function tearDown(): void
    {
        parent::tearDown();
        unset($this->folder);
    }

    /** Writes files below resources/skills. */
    protected function skills(array $tree): void
    {
        foreach ($tree as $path => $content) {
            $this->folder->write(["resources/skills/{$path}" => $content]);
        }
    }

    protected function log(): string
    {
        $file = "{$this->folder}/storage/logs/laravel.log";

        return is_file($file) ? file_get_contents($file) : '';
    }

    /** The output of a command that must end with this status. */
    protected function console(string $command, array $parameters = [], int $status = 0): string
    {
        $output = new BufferedOutput();
        $actual = Artisan::call($command, $parameters, $output);
        $text = $output->fetch();
        self::assertSame($status, $actual, $text);

        return $text;
    }

    protected static function load(string $name, ?string $path = null): ToolCall
    {
        return new ToolCall('LoadSkill', array_filter(['name' => $name, 'path' => $path]));
    }

    /** The last message that the model was sent. */
    protected static function latest(ModelRequest $request): string
    {
        return $request->messages[count($request->messages) - 1]->content;
    }

    protected static function everythingIn(ModelRequest $request): string
    {
        return json_encode($request);
    }
}
