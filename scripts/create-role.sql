-- The restricted role that the service runs as. `letopis migrate` grants it what it needs.
\getenv password LETOPIS_SERVICE_PASSWORD
CREATE ROLE letopis_service LOGIN PASSWORD :'password';
