/* The program of the Python package, whose code and weights are in the package's library. */
int sayso_main(int count, char **arguments);

int main(int count, char **arguments) { return sayso_main(count, arguments); }
