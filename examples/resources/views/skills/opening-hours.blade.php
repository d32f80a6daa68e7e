The shop and the help desk are open Monday to Friday, 9:00 to 17:00.

Today is {{ $today->format('l') }}, so they are {{ $today->isWeekday() ? 'open' : 'closed' }} today.
