<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel;

use Skillet\Laravel\ExtensionException;
use Skillet\Tests\Support\OtherVersion;
use Skillet\Tests\Support\Php;

/** Each case boots the app in a PHP that lacks the extension, or has another version of it. */
final class WithoutExtensionTest extends TestCase
{
    private function php(string $code, string ...$options): string
    {
        $boot = <<<'PHP'
            use Skillet\Laravel\Facades\Skills;
            use Skillet\Tests\Laravel\Fixtures\Agent;
            require $argv[1];
            Skillet\Tests\Support\App::in($argv[2])->make(Illuminate\Contracts\Console\Kernel::class)->bootstrap();
            function attempt($work) { try { $work(); echo "worked\n"; } catch (Throwable $e) { echo $e->getMessage(), "\n"; } }
            PHP;

        return Php::succeed([
            Php::ROOT . '/.toolchain/bin/php',
            ...$options,
            '-r',
            $boot . $code,
            Php::ROOT . '/tests/bootstrap.php',
            $this->folder->path,
        ]);
    }

    public function test_the_app_boots_and_each_use_of_skills_gives_the_same_message(): void
    {
        $lines = explode("\n", trim($this->php(<<<'PHP'
            attempt(fn () => (new Agent())->toolsForPrompt());
            attempt(fn () => Skills::catalog());
            attempt(fn () => Skills::conversation());
            attempt(fn () => Skills::procedure('refunds'));
            attempt(fn () => (new Agent(['folder']))->toolsForPrompt());
            attempt(fn () => (new class extends Agent { function skills(): iterable { return [new Skillet\Skill('a', 'b', 'c')]; } })->toolsForPrompt());
            PHP)));

        self::assertSame('worked', array_shift($lines));
        self::assertSame([5], array_values(array_count_values($lines)));
        self::assertStringContainsString('has not loaded it. Run `php artisan skills:install`', $lines[0]);
    }

    public function test_artisan_works_and_says_what_is_missing(): void
    {
        $output = $this->php(
            'foreach (["about --only=skillet", "skills:list"] as $command) { echo "status ", Artisan::call($command), Artisan::output(); }',
        );

        self::assertMatchesRegularExpression(
            '/status 0.*not loaded, needs 0\.2\.x.*status 1.*skills:install/s',
            $output,
        );
    }

    public function test_fallback_leaves_skills_to_laravel_ai_only_where_the_extension_is_missing(): void
    {
        $code = <<<'PHP'
            config(['skills.fallback' => true]);
            $agent = new Agent([resource_path('skills')]);
            echo gettype($agent->toolsForPrompt()), ' ', $agent->maxSteps(), ' ', $agent->withTools(fn ($tools) => $tools)->toolsForPrompt()[0]::class;
            PHP;

        self::assertSame('NULL 5 Laravel\Ai\Tools\LoadSkill', $this->php($code));
        self::assertSame('array 5 Skillet\Laravel\Ai\LoadSkill', $this->php(
            $code,
            '-dextension=' . Php::ROOT . '/build/skillet.so',
        ));
    }

    public function test_fallback_throws_in_production(): void
    {
        self::assertStringContainsString('has not loaded it', $this->php(<<<'PHP'
            config(['skills.fallback' => true]);
            app()['env'] = 'production';
            attempt(fn () => (new Agent([resource_path('skills')]))->toolsForPrompt());
            PHP));
    }

    public function test_under_frankenphp_the_error_says_that_installing_does_not_reach_it(): void
    {
        self::assertMatchesRegularExpression(
            '~\(frankenphp\) has not loaded it\. FrankenPHP has a PHP of its own.*docs/install\.md~',
            ExtensionException::unusable('0.2', null, 'frankenphp')->getMessage(),
        );
    }

    public function test_another_series_of_the_extension_is_refused_by_name(): void
    {
        self::assertMatchesRegularExpression('/^Skillet needs the skillet extension 0\.2\.x, and PHP .* has loaded 0\.10\.0\. Run `php/', $this->php(
            'attempt(Skills::catalog(...));',
            '-dextension=' . OtherVersion::build($this->folder, '0.10.0'),
        ));
    }
}
