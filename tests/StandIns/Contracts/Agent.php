<?php

declare(strict_types=1);

namespace Laravel\Ai\Contracts;

interface Agent {}
