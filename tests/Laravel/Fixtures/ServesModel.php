<?php

declare(strict_types=1);

namespace Skillet\Tests\Laravel\Fixtures;

use Illuminate\Support\Sleep;
use Skillet\Tests\Support\ScriptedServer;

trait ServesModel
{
    private const string CREDENTIAL = 'sk-not/real+0123456789';

    private function serve(array ...$replies): ScriptedServer
    {
        $server = new ScriptedServer($replies);
        config(['skills.model' => ['url' => "{$server->url}/v1", 'key' => self::CREDENTIAL, 'name' => 'small']]);
        Sleep::fake();

        return $server;
    }
}
