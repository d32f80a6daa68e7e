<?php

declare(strict_types=1);

namespace Skillet\Laravel\Sources;

use Illuminate\Contracts\Container\BindingResolutionException;
use Illuminate\Database\Eloquent\Model;
use InvalidArgumentException;

/** Builds the agent that a command or a route names. */
final class AgentBuilder
{
    public static function build(string $name): object
    {
        $name = ltrim(str_replace('/', '\\', $name), '\\');
        $class = class_exists($name) || app()->bound($name) ? $name : app()->getNamespace() . "Ai\\Agents\\{$name}";
        if (!class_exists($class) && !app()->bound($class)) {
            throw new InvalidArgumentException(
                "There is no class [{$name}] or [{$class}]. Quote the name, or write it with slashes.",
            );
        }

        // The container would hand over an empty model, and the command would show the skills of no real tenant.
        $container = clone app();
        $container->resolving(Model::class, static function (Model $model) use ($class): void {
            if (!app()->bound($model::class)) {
                throw self::unbound($class, 'It needs a [' . $model::class . '], and none is bound.');
            }
        });

        try {
            return $container->make($class);
        } catch (BindingResolutionException $failure) {
            throw self::unbound($class, rtrim($failure->getMessage(), '.') . '.');
        }
    }

    private static function unbound(string $class, string $cause): InvalidArgumentException
    {
        return new InvalidArgumentException(
            "Agent [{$class}] cannot be built. {$cause} Bind it, or the agent itself, in a service provider.",
        );
    }
}
