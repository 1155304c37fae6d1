/* For test.py: runs the command line in %FED% with a.dem in a Windows pipe that stays open. Wine can neither
 * ask a Unix pipe how much it holds nor cancel a read of it. */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static BOOL WINAPI leave_to_child(DWORD kind)
{
    return kind == CTRL_C_EVENT;
}

int main(void)
{
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    HANDLE pipe;
    PROCESS_INFORMATION child;
    if (!CreatePipe(&startup.hStdInput, &pipe, NULL, 0) ||
        !SetHandleInformation(startup.hStdInput, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !CreateProcessW(NULL, _wgetenv(L"FED"), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child))
        return EXIT_FAILURE;
    CloseHandle(startup.hStdInput);
    SetConsoleCtrlHandler(leave_to_child, TRUE);

    FILE *demo = fopen("a.dem", "rb");
    char block[4096];
    DWORD count, status;
    while ((count = (DWORD)fread(block, 1, sizeof block, demo)) > 0)
        WriteFile(pipe, block, count, &count, NULL);
    fclose(demo);
    DeleteFileA("a.dem"); /* tells the test that all has been taken */
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
