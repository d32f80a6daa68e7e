<?php

declare(strict_types=1);

namespace Laravel\Ai\Providers\Tools;

abstract class ProviderTool {}
