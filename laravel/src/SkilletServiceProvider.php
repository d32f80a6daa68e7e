<?php

declare(strict_types=1);

namespace Skillet\Laravel;

use Illuminate\Contracts\Debug\ExceptionHandler;
use Illuminate\Foundation\Console\AboutCommand;
use Illuminate\Foundation\Exceptions\Handler;
use Illuminate\Http\Exceptions\PostTooLargeException;
use Illuminate\Http\Request;
use Illuminate\Http\Response;
use Illuminate\Support\Facades\Event;
use Illuminate\Support\ServiceProvider;
use Laravel\Ai\Events\PromptingAgent;
use Laravel\Ai\Events\StreamingAgent;
use Override;
use Skillet\Laravel\Catalog\LoadedSkills;
use Skillet\Laravel\Contracts\Model;
use Skillet\Laravel\Loop\ToolRegistry;
use Skillet\Laravel\Models\ChatCompletions;
use Skillet\Laravel\Procedures\ProcedureRegistry;

/** Builds nothing, reads no skill and needs no extension until skills are used. */
final class SkilletServiceProvider extends ServiceProvider
{
    private const string CONFIG = __DIR__ . '/../config/skills.php';

    #[Override]
    public function register(): void
    {
        $this->mergeConfigFrom(self::CONFIG, 'skills');

        $this->app->singleton(SkillManager::class);
        $this->app->singleton(ToolRegistry::class);
        $this->app->singleton(ProcedureRegistry::class);
        $this->app->singleton(Sources\Tenants::class);
        $this->app->scoped(LoadedSkills::class);
        $this->app->scoped(Ai\Prompts::class);
        $this->app->bind(Sources\SkillsTool::class, static fn(): Ai\LoadSkill => new Ai\LoadSkill([]));
        $this->app->bindIf(Model::class, ChatCompletions::class);
        $this->app->bindIf(Contracts\Sandbox::class, Scripts\Bubblewrap::class);
    }

    public function boot(): void
    {
        Event::listen([PromptingAgent::class, StreamingAgent::class], static function (?object $event = null): void {
            app(Ai\Prompts::class)->begin($event);
        });

        $this->callAfterResolving(ExceptionHandler::class, static function (object $handler): void {
            if ($handler instanceof Handler) {
                $handler->renderable(
                    static fn(
                        PostTooLargeException $_refusal,
                        Request $request,
                    ): ?Response => Mcp\Endpoint::renderTooLarge($request),
                );
            }
        });

        if ($this->app->runningInConsole()) {
            $this->bootConsole();
        }
    }

    private function bootConsole(): void
    {
        $this->publishes([self::CONFIG => config_path('skills.php')], 'skills-config');
        $this->publishes([
            __DIR__ . '/../stubs/skill.stub' => base_path('stubs/skill.stub'),
            __DIR__ . '/../stubs/triggers.stub' => base_path('stubs/triggers.stub'),
            __DIR__ . '/../stubs/procedure.stub' => base_path('stubs/procedure.stub'),
        ], 'skills-stubs');

        $this->commands([
            Console\AskCommand::class,
            Console\EvalCommand::class,
            Console\InstallCommand::class,
            Console\McpCommand::class,
            Console\PackCommand::class,
            Console\ListCommand::class,
            Console\MakeProcedureCommand::class,
            Console\MakeSkillCommand::class,
            Console\SearchCommand::class,
            Console\ShowCommand::class,
            Console\ValidateCommand::class,
        ]);

        AboutCommand::add('Skillet', Console\About::class);
    }
}
