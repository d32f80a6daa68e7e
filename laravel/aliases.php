<?php

declare(strict_types=1);

use Skillet\Laravel\Messages\Message;
use Skillet\Laravel\Messages\RequestedCall;

// An app's own Model from 0.1 knows these two by other names. PHP does not autoload for a type check, so this cannot wait.
class_alias(Message::class, 'Skillet\Laravel\Loop\Message');
class_alias(RequestedCall::class, 'Skillet\Laravel\Models\RequestedCall');
