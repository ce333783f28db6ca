/* The floor: adds up the numbers on standard input, and checks nothing. */
#include <stdio.h>
#include <unistd.h>

static unsigned char block[65536];

int main(void) {
  unsigned long long total = 0, number = 0;
  ssize_t size;
  while ((size = read(STDIN_FILENO, block, sizeof block)) > 0) {
    for (const unsigned char *at = block; at < block + size; at++) {
      if (*at >= '0' && *at <= '9') {
        number = 10 * number + (*at - '0');
      } else {
        total += number;
        number = 0;
      }
    }
  }
  printf("%llu\n", total + number);
  return 0;
}
