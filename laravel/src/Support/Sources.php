<?php

declare(strict_types=1);

class_alias(Skillet\Laravel\Sources\SourceList::class, 'Skillet\Laravel\Support\Sources');
