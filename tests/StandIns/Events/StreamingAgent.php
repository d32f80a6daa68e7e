<?php

declare(strict_types=1);

namespace Laravel\Ai\Events;

class StreamingAgent extends PromptingAgent {}
