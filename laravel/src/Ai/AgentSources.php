<?php

declare(strict_types=1);

class_alias(Skillet\Laravel\Sources\AgentSources::class, 'Skillet\Laravel\Ai\AgentSources');
